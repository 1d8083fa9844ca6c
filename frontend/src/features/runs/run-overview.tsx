import "./run-overview.css";
import { useMemo, useState } from "preact/hooks";
import type { RunOverviewData } from "../../api/schema";
import { apiUrl, pageUrl } from "../../api/urls";
import { Picker } from "../../ui/picker";
import { layOut } from "./grid";
import { HeatMap } from "./heat-map";
import { Legend } from "./legend";
import { CsvLink, MissingSubagents, Unpriced } from "./parts";
import { Totals } from "./totals";

/** A choice that the address keeps, so that a link shows what its sender saw. */
function useParameter(name: string): [string | null, (value: string | null) => void] {
  const [value, setValue] = useState(() => new URLSearchParams(location.search).get(name));
  function choose(next: string | null): void {
    const address = new URL(location.href);
    if (next === null) address.searchParams.delete(name);
    else address.searchParams.set(name, next);
    history.replaceState(history.state, "", address);
    setValue(next);
  }
  return [value, choose];
}

export function RunOverview({ name, figures }: RunOverviewData) {
  const { measures, left_out, missing_subagents } = figures;
  const [chosen, choose] = useParameter("measure");
  const [sort, setSort] = useParameter("sort");
  const measure =
    measures.find(({ key }) => key === chosen) ??
    measures.find(({ value }) => value) ??
    measures[0];
  const ranked = sort === "rank";
  const grid = useMemo(() => layOut(figures, measure, ranked), [measure, ranked]);
  const query = { run: name };
  const pricesUrl = pageUrl("prices", null, query);
  const priced = measures.some(({ key }) => key === "cost");
  const isOnCost = chosen === "cost" || measure.unit === "dollars";
  const isOnSubagents = isOnCost || measure.key.startsWith("subagent_");
  const unpriced = left_out || (priced ? "" : "all of this run’s tokens");

  return (
    <>
      <section class="section-card run-map" aria-label="Heat map">
        <header>
          <h2>
            <Picker
              label="Measure"
              options={measures}
              value={measure}
              format={({ label }) => label}
              onPick={({ key }) => choose(key)}
            />
          </h2>
          <CsvLink
            href={apiUrl("/api/v1/runs/{run}/figures.csv", { run: name })}
            table="Hours"
            named
          />
          <CsvLink
            href={apiUrl("/api/v1/runs/{run}/agents.csv", { run: name })}
            table="Agents"
            named
          />
        </header>
        <p class="definition">{measure.definition}</p>
        {isOnCost && <Unpriced tokens={unpriced} pricesUrl={pricesUrl} />}
        {isOnSubagents && <MissingSubagents count={missing_subagents} />}
        <Legend grid={grid} />
        <HeatMap
          run={name}
          figures={figures}
          grid={grid}
          ranked={ranked}
          onRank={(on) => setSort(on ? "rank" : null)}
        />
      </section>
      <section class="section-card run-totals" aria-label="Totals">
        <header>
          <h2>The whole run</h2>
          <CsvLink href={pageUrl("compare_csv", null, query)} table="Totals" />
        </header>
        <Totals measures={measures} chosen={measure} onChoose={choose} />
        {!isOnCost && <Unpriced tokens={left_out} pricesUrl={pricesUrl} />}
        {!isOnSubagents && <MissingSubagents count={missing_subagents} />}
        <a class="small-link" href={pricesUrl}>
          {priced ? "Change prices" : "Enter prices to estimate cost"}
        </a>
      </section>
    </>
  );
}
