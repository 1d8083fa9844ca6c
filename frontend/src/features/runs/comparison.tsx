import "./comparison.css";
import { Fragment } from "preact";
import type { Compared, Total } from "../../api/schema";
import { pageUrl } from "../../api/urls";
import { formatExact, formatShort, inGroups, largest } from "./figures";
import { CsvLink, MissingSubagents, Unpriced } from "./parts";

export function Comparison({ runs, left_out, missing_subagents }: Compared) {
  const measures = runs[0].totals;
  const priced = measures.some(({ key }) => key === "cost");
  const pricesUrl = pageUrl("prices", null, location.search);

  function row(measure: Total) {
    const { key, label, definition, unit, combination } = measure;
    const figures = runs.map(({ totals }) => totals[measures.indexOf(measure)]);
    const most = largest(figures.map(({ median }) => median));
    return (
      <tr key={key}>
        <th scope="row" aria-label={label}>
          <details>
            <summary>{label}</summary>
            <p class="definition">{definition}</p>
          </details>
        </th>
        {figures.map(({ value, median, partial }, place) => (
          <Fragment key={runs[place].url}>
            <td class="in-all" title={`${combination}: ${formatExact(value, unit, partial)}`}>
              {combination === "Largest" && value !== null && <small>max </small>}
              {formatShort(value, unit, partial)}
            </td>
            <td title={formatExact(median, unit, partial)}>
              <span class="typical">
                <span>{formatShort(median, unit, partial)}</span>
                <span class="bar" style={{ "--part": most ? (median ?? 0) / most : 0 }} />
              </span>
            </td>
          </Fragment>
        ))}
      </tr>
    );
  }

  return (
    <section class="section-card comparison" aria-label="Comparison">
      <header>
        <h2>Measures</h2>
        <a class="small-link" href={pricesUrl}>
          {priced ? "Change prices" : "Enter prices to estimate cost"}
        </a>
        <CsvLink href={pageUrl("compare_csv", null, location.search)} table="Comparison" />
      </header>
      <Unpriced tokens={left_out} pricesUrl={pricesUrl} />
      <MissingSubagents count={missing_subagents} />
      <div class="scroll-x">
        <table>
          <thead>
            <tr>
              <td rowSpan={2} />
              {runs.map(({ title, url, about }) => (
                <th key={url} scope="colgroup" colSpan={2}>
                  <a href={url}>{title}</a>
                  {about.map((line) => (
                    <small key={line}>{line}</small>
                  ))}
                </th>
              ))}
            </tr>
            <tr>
              {runs.map(({ url }) => (
                <Fragment key={url}>
                  <th scope="col" class="in-all">
                    In all
                  </th>
                  <th scope="col">Median hour</th>
                </Fragment>
              ))}
            </tr>
          </thead>
          {inGroups(measures).map(([group, members]) => (
            <tbody key={group}>{members.map(row)}</tbody>
          ))}
        </table>
      </div>
    </section>
  );
}
