import "./comparison.css";
import { Fragment } from "preact";
import type { Compared, SavedMeasureItem, Total } from "../../api/schema";
import { pageUrl } from "../../api/urls";
import { showControlCharacters } from "../../ui/control-characters";
import { AddToPost } from "../add-to-post/add-to-post";
import { formatExact, formatShort, inGroups, largest } from "./figures";
import { chosenHours, HourRange } from "./hour-range";
import { CsvLink, MissingSubagents, Unpriced } from "./parts";
import { definitionUrl } from "./saved-measure-actions";
import { statusOf, useSavedMeasures, withoutFigures } from "./saved-measures";
import { Spread } from "./spread";

export function Comparison({ runs, saved, left_out, missing_subagents }: Compared) {
  const outcomeOf = useSavedMeasures(
    saved,
    runs.map(({ name }) => name),
    chosenHours(),
  );
  const hasSpread = runs.map(({ agents }) => agents.length > 1);
  const widths = hasSpread.map((has) => (has ? 3 : 2));
  const measures = runs[0].totals;
  const priced = measures.some(({ key }) => key === "cost");
  const pricesUrl = pageUrl("prices", null, location.search);
  const heatMaps = runs.flatMap(({ name, title }) =>
    measures.map(({ key, label }) => [
      `Heat map of ${title}: ${label}`,
      pageUrl("run", { run: name }, { measure: key, hours: chosenHours() }),
    ]),
  );

  const builtInRow = (measure: Total) =>
    row(runs.map(({ totals }) => totals[measures.indexOf(measure)]));
  const savedRow = (own: SavedMeasureItem) =>
    row(
      runs.map(({ name }) => outcomeOf(own, name)?.figures ?? withoutFigures(own, {})),
      own,
    );

  function row(figures: Total[], own?: SavedMeasureItem) {
    const { key, label, definition } = figures[0];
    const everyone = figures.flatMap(({ agents }) => agents.map(({ value }) => value));
    const most = largest(figures.map(({ median }) => median));
    return (
      <tr key={key}>
        <th scope="row" aria-label={label}>
          <details>
            <summary>{label}</summary>
            <p class="definition">
              {showControlCharacters(definition)}{" "}
              {own && <a href={definitionUrl(own, runs[0].name)}>Open its {own.kind}</a>}
            </p>
          </details>
        </th>
        {figures.map((total, place) => {
          const { value, median, partial, unit, combination } = total;
          const { name, agents } = runs[place];
          const outcome = own && outcomeOf(own, name);
          if (own && !outcome?.figures) {
            return (
              <td key={name} class="in-all status" colSpan={widths[place]}>
                {outcome ? `Failed. ${outcome.error}` : statusOf(outcome)}
              </td>
            );
          }
          return (
            <Fragment key={name}>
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
              {hasSpread[place] && (
                <td>
                  <Spread total={total} agents={agents} everyone={everyone} />
                </td>
              )}
            </Fragment>
          );
        })}
      </tr>
    );
  }

  return (
    <section class="section-card comparison" aria-label="Comparison">
      <header>
        <h2>Measures</h2>
        <HourRange />
        <a class="small-link" href={pricesUrl}>
          {priced ? "Change prices" : "Enter prices to estimate cost"}
        </a>
        <CsvLink href={pageUrl("compare_csv", null, location.search)} table="Comparison" />
        <AddToPost links={Object.fromEntries(heatMaps)} />
      </header>
      <Unpriced tokens={left_out} pricesUrl={pricesUrl} />
      <MissingSubagents count={missing_subagents} />
      <div class="scroll-x">
        <table>
          <thead>
            <tr>
              <td rowSpan={2} />
              {runs.map(({ title, url, about }, place) => (
                <th key={url} scope="colgroup" colSpan={widths[place]}>
                  <a
                    href={
                      chosenHours()
                        ? `${url}?${new URLSearchParams({ hours: chosenHours() })}`
                        : url
                    }
                  >
                    {title}
                  </a>
                  {about.map((line) => (
                    <small key={line}>{line}</small>
                  ))}
                </th>
              ))}
            </tr>
            <tr>
              {runs.map(({ url }, place) => (
                <Fragment key={url}>
                  <th scope="col" class="in-all">
                    In all
                  </th>
                  <th scope="col">Median hour</th>
                  {hasSpread[place] && <th scope="col">Lowest to highest agent</th>}
                </Fragment>
              ))}
            </tr>
          </thead>
          {inGroups(measures).map(([group, members]) => (
            <tbody key={group}>{members.map(builtInRow)}</tbody>
          ))}
          {saved.length > 0 && <tbody>{saved.map(savedRow)}</tbody>}
        </table>
      </div>
    </section>
  );
}
