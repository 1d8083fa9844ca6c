import "./run-overview.css";
import { useMemo, useState } from "preact/hooks";
import type { RunOverviewData } from "../../api/schema";
import { apiUrl, pageUrl } from "../../api/urls";
import { setParameter } from "../../ui/address";
import { showControlCharacters } from "../../ui/control-characters";
import { ErrorNotice } from "../../ui/error-notice";
import { Picker } from "../../ui/picker";
import { AddToPost } from "../add-to-post/add-to-post";
import { layOut } from "./grid";
import { HeatMap } from "./heat-map";
import { chosenHours, HourRange } from "./hour-range";
import { Legend } from "./legend";
import { CsvLink, MissingSubagents, Unpriced } from "./parts";
import { Ranking } from "./ranking";
import { SavedMeasureActions } from "./saved-measure-actions";
import { statusOf, useSavedMeasures, withoutFigures } from "./saved-measures";
import { Totals } from "./totals";

/** A choice that the address keeps, so that a link shows what its sender saw. */
function useParameter(name: string): [string | null, (value: string | null) => void] {
  const [value, setValue] = useState(() => new URLSearchParams(location.search).get(name));
  function choose(next: string | null): void {
    setParameter(name, next);
    setValue(next);
  }
  return [value, choose];
}

export function RunOverview(data: RunOverviewData) {
  if (data.figures.hours.length) return <Figures {...data} />;
  return (
    <section class="section-card" aria-label="Heat map">
      <header>
        <h2>This run has no hours in that range</h2>
      </header>
      <HourRange />
    </section>
  );
}

function Figures({ name, figures, saved }: RunOverviewData) {
  const { left_out, missing_subagents } = figures;
  const [chosen, choose] = useParameter("measure");
  const [sort, setSort] = useParameter("sort");
  const [order, setOrder] = useParameter("order");
  const hours = chosenHours();
  const chosenFirst = saved.toSorted((a, b) => Number(b.key === chosen) - Number(a.key === chosen));
  const outcomeOf = useSavedMeasures(chosenFirst, [name], hours, figures.hours.length);
  const measures = [
    ...figures.measures,
    ...saved.map(
      (own) => outcomeOf(own, name)?.figures ?? withoutFigures(own, figures.measures[0]),
    ),
  ];
  const statuses = Object.fromEntries(
    saved.map((own) => [own.key, statusOf(outcomeOf(own, name))]),
  );
  const measure =
    measures.find(({ key }) => key === chosen) ??
    figures.measures.find(({ value }) => value) ??
    measures[0];
  const ranked = sort === "rank";
  const grid = useMemo(() => layOut(figures, measure, ranked), [figures, measure, ranked]);
  const chosenSaved = saved.find(({ key }) => key === measure.key);
  const outcome = chosenSaved && outcomeOf(chosenSaved, name);
  const inRange: Record<string, string> = hours ? { hours } : {};
  const path = { run: name };
  const query = { ...path, ...inRange };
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
            href={apiUrl("/api/v1/runs/{run}/figures.csv", path, inRange)}
            table="Hours"
            named
          />
          <CsvLink
            href={apiUrl("/api/v1/runs/{run}/agents.csv", path, inRange)}
            table="Agents"
            named
          />
          <a
            class="small-link"
            href={apiUrl("/api/v1/runs/{run}/tables.zip", path, inRange)}
            title="Entries, chat, events and more, as a Parquet file each"
            download
          >
            All tables
          </a>
          <AddToPost
            links={{ "The heat map": pageUrl("run", path, { measure: measure.key, ...inRange }) }}
          />
        </header>
        <p class="definition">{showControlCharacters(measure.definition)}</p>
        {chosenSaved && <SavedMeasureActions saved={chosenSaved} run={name} />}
        {chosenSaved && !outcome && (
          <p class="notice" role="status">
            Working out this measure…
          </p>
        )}
        {chosen?.startsWith("saved-") && !chosenSaved && (
          <p class="notice">The saved measure in this link was deleted, or is someone else’s.</p>
        )}
        <ErrorNotice>{outcome?.error}</ErrorNotice>
        {isOnCost && <Unpriced tokens={unpriced} pricesUrl={pricesUrl} />}
        {isOnSubagents && <MissingSubagents count={missing_subagents} />}
        <div class="run-map-tools">
          <Legend grid={grid} />
          <HourRange />
        </div>
        <HeatMap
          run={name}
          figures={figures}
          grid={grid}
          ranked={ranked}
          onRank={(on) => setSort(on ? "rank" : null)}
        />
      </section>
      <Ranking
        run={name}
        figures={figures}
        grid={grid}
        lowestFirst={order === "lowest"}
        onOrder={(lowest) => setOrder(lowest ? "lowest" : null)}
      />
      <section class="section-card run-totals" aria-label="Totals">
        <header>
          <h2>{hours ? describeHours(figures.columns) : "The whole run"}</h2>
          <CsvLink href={pageUrl("compare_csv", null, query)} table="Totals" />
        </header>
        <Totals measures={measures} chosen={measure} statuses={statuses} onChoose={choose} />
        {!isOnCost && <Unpriced tokens={left_out} pricesUrl={pricesUrl} />}
        {!isOnSubagents && <MissingSubagents count={missing_subagents} />}
        <a class="small-link" href={pricesUrl}>
          {priced ? "Change prices" : "Enter prices to estimate cost"}
        </a>
      </section>
    </>
  );
}

function describeHours(numbers: number[]): string {
  return numbers.length > 1 ? `Hours ${numbers[0]} to ${numbers.at(-1)}` : `Hour ${numbers[0]}`;
}
