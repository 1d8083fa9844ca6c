import "./sheet.css";
import "./run-overview.css";
import { useMemo, useState } from "preact/hooks";
import { Picker } from "../../ui/picker";
import type { RunFigures } from "./figures";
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

export interface Overview {
  name: string;
  url: string;
  figures: RunFigures;
}

export function RunOverview({ name, url, figures }: Overview) {
  const { measures, left_out, missing_subagents } = figures;
  const [chosen, choose] = useParameter("measure");
  const [sort, setSort] = useParameter("sort");
  const measure =
    measures.find(({ key }) => key === chosen) ??
    measures.find(({ value }) => value) ??
    measures[0];
  const ranked = sort === "rank";
  const grid = useMemo(() => layOut(figures, measure, ranked), [measure, ranked]);
  const query = new URLSearchParams({ run: name });
  const pricesUrl = `/prices?${query}`;
  const priced = measures.some(({ key }) => key === "cost");
  const isOnCost = chosen === "cost" || measure.unit === "dollars";
  const isOnSubagents = isOnCost || measure.key.startsWith("subagent_");
  const unpriced = left_out || (priced ? "" : "all of this run’s tokens");

  return (
    <>
      <section class="sheet run-map" aria-label="Heat map">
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
          <CsvLink href={`/api/v1${url}/figures.csv`} table="Hours" named />
          <CsvLink href={`/api/v1${url}/agents.csv`} table="Agents" named />
        </header>
        <p class="definition">{measure.definition}</p>
        {isOnCost && <Unpriced tokens={unpriced} pricesUrl={pricesUrl} />}
        {isOnSubagents && <MissingSubagents count={missing_subagents} />}
        <Legend grid={grid} />
        <HeatMap
          url={url}
          figures={figures}
          grid={grid}
          ranked={ranked}
          onRank={(on) => setSort(on ? "rank" : null)}
        />
      </section>
      <section class="sheet run-totals" aria-label="Totals">
        <header>
          <h2>The whole run</h2>
          <CsvLink href={`/compare.csv?${query}`} table="Totals" />
        </header>
        <Totals measures={measures} chosen={measure} onChoose={choose} />
        {!isOnCost && <Unpriced tokens={left_out} pricesUrl={pricesUrl} />}
        {!isOnSubagents && <MissingSubagents count={missing_subagents} />}
        <a class="quiet-link" href={pricesUrl}>
          {priced ? "Change prices" : "Enter prices to estimate cost"}
        </a>
      </section>
    </>
  );
}
