import "./hour-counts.css";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Counts, HourCount } from "../../api/schema";
import type { Loadable } from "../../ui/async";
import { formatCount } from "../../ui/format";
import { type Cell, isSameScope, nameCell } from "./search-query";

const RUNS_AT_ONCE = 12;

interface Props {
  counts: Loadable<Counts>;
  picked?: Cell;
  onPick(cell?: Cell): void;
  onCountAll(): void;
  children: ComponentChildren;
}

/** Hits by agent and hour, so that a first mention and each return to it stand out. */
export function HourCounts({ counts, picked, onPick, onCountAll, children }: Props) {
  const [shown, setShown] = useState(RUNS_AT_ONCE);
  const all = counts.value?.items ?? [];
  const runsLeftOut = counts.value?.runs_left_out ?? 0;
  const found = all.filter(({ count }) => count > 0);
  const total = found.reduce((sum, { count }) => sum + count, 0);
  const most = found.reduce((most, { count }) => Math.max(most, count), 0);
  const runs = [...new Set(found.map(({ run }) => run))];
  const hoursIn = (some: HourCount[]) =>
    new Set(some.map(({ run, hour }) => `${run}/${hour}`)).size;
  const summary = `${formatCount(total, "hit")} in ${hoursIn(found)} of ${formatCount(hoursIn(all), "hour")}`;

  /** The count is undefined where there is no such hour. */
  function cell(place: Cell, count?: number) {
    if (!count) return <td key={place.hour} class={count === 0 ? "none" : undefined} />;
    const chosen = picked !== undefined && isSameScope(picked, place);
    const label = `${nameCell(place, found)}: ${formatCount(count, "hit")}`;
    return (
      <td key={place.hour}>
        <button
          type="button"
          aria-label={label}
          title={label}
          aria-pressed={chosen}
          style={{ "--share": Math.sqrt(Math.min(count / most, 1)) }}
          onClick={() => onPick(chosen ? undefined : place)}
        >
          {count < 1000 ? count : `${Math.round(count / 1000)}k`}
        </button>
      </td>
    );
  }

  function table(run: string) {
    const own = all.filter((count) => count.run === run);
    const hours = [...new Set(own.map(({ hour }) => hour))];
    const agentsWithHits = own.filter(({ count, heard }) => count > heard);
    const titles = new Map(agentsWithHits.map(({ agent, agent_title }) => [agent, agent_title]));
    const byPlace = new Map(
      own.map((each) => [`${each.agent}/${each.hour}`, each.count - each.heard]),
    );
    const othersHitsIn = (hour: number) =>
      own.reduce((sum, each) => sum + (each.hour === hour ? each.heard : 0), 0);
    return (
      <table key={run} aria-label={`Hits per hour in ${run}`}>
        <tr>
          <th title={run}>{own.length < all.length ? run : "Hour"}</th>
          {hours.map((hour) => (
            <th key={hour} scope="col">
              {hour}
            </th>
          ))}
        </tr>
        {[...titles.keys()].sort().map((agent) => (
          <tr key={agent}>
            <th scope="row">{titles.get(agent)}</th>
            {hours.map((hour) => cell({ run, agent, hour }, byPlace.get(`${agent}/${hour}`)))}
          </tr>
        ))}
        {own.some(({ heard }) => heard) && (
          <tr>
            <th scope="row">Others</th>
            {hours.map((hour) => cell({ run, hour }, othersHitsIn(hour)))}
          </tr>
        )}
      </table>
    );
  }

  return (
    <section class="hour-counts" aria-label="Hits per hour" aria-busy={counts.busy}>
      <header>
        <span role="status">
          {counts.error
            ? "The hits could not be counted."
            : total || runsLeftOut
              ? summary
              : "Counting…"}
        </span>
        {runsLeftOut > 0 && (
          <button type="button" class="text-button" onClick={onCountAll}>
            Count {formatCount(runsLeftOut, "more run")}
          </button>
        )}
        {children}
      </header>
      {all.length > 1 && total > 0 && (
        <div>
          {runs.filter((run, place) => place < shown || run === picked?.run).map(table)}
          {runs.length > shown && (
            <button type="button" class="button" onClick={() => setShown(shown * 3)}>
              Show more of the {formatCount(runs.length, "run")}
            </button>
          )}
        </div>
      )}
    </section>
  );
}
