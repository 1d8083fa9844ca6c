import "./hour-counts.css";
import type { ComponentChildren } from "preact";
import type { Answer } from "../content/answer";
import { formatCount } from "../ui/format";
import { type Counts, type HourCount, isSamePlace, type Place } from "./question";

interface Props {
  counts: Answer<Counts>;
  picked?: Place;
  onPick(place?: Place): void;
  children: ComponentChildren;
}

/** Hits by agent and hour, so that a first mention and each return to it stand out. */
export function HourCounts({ counts, picked, onPick, children }: Props) {
  const all = counts.value?.items ?? [];
  const found = all.filter(({ count }) => count > 0);
  const total = found.reduce((sum, { count }) => sum + count, 0);
  const most = found.reduce((most, { count }) => Math.max(most, count), 0);
  const runs = [...new Set(found.map(({ run }) => run))];
  const summary = `${formatCount(total, "hit")} in ${found.length} of ${formatCount(all.length, "hour")}`;

  function cell(hour: number, here?: HourCount) {
    if (!here?.count) return <td key={hour} class={here && "none"} />;
    const place = { run: here.run, agent: here.agent, hour };
    const chosen = picked !== undefined && isSamePlace(picked, place);
    const label = `${here.agent}, hour ${hour}: ${formatCount(here.count, "hit")}`;
    return (
      <td key={hour}>
        <button
          type="button"
          aria-label={label}
          title={label}
          aria-pressed={chosen}
          style={{ "--share": Math.sqrt(here.count / most) }}
          onClick={() => onPick(chosen ? undefined : place)}
        >
          {here.count < 1000 ? here.count : `${Math.round(here.count / 1000)}k`}
        </button>
      </td>
    );
  }

  function table(run: string) {
    const own = all.filter((count) => count.run === run);
    const hours = [...new Set(own.map(({ hour }) => hour))];
    const agents = new Set(own.filter(({ count }) => count).map(({ agent }) => agent));
    const byPlace = new Map(own.map((count) => [`${count.agent}/${count.hour}`, count]));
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
        {[...agents].sort().map((agent) => (
          <tr key={agent}>
            <th scope="row">{agent}</th>
            {hours.map((hour) => cell(hour, byPlace.get(`${agent}/${hour}`)))}
          </tr>
        ))}
      </table>
    );
  }

  return (
    <section class="hour-counts" aria-label="Hits per hour" aria-busy={counts.stale}>
      <header>
        <span role="status">
          {counts.error ? "The hits could not be counted." : total ? summary : "Counting…"}
        </span>
        {children}
      </header>
      {all.length > 1 && total > 0 && <div>{runs.map(table)}</div>}
    </section>
  );
}
