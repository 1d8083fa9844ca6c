/** Saved measures arrive after the page, so that a slow or broken one holds up nothing else. */

import { useEffect, useState } from "preact/hooks";
import { api } from "../../api/client";
import type { Breakdown, SavedMeasureItem } from "../../api/schema";

/** More at once would use up the browser's connections, and the user's share of queries. */
const AT_ONCE = 2;

export interface Outcome {
  figures?: Breakdown;
  error?: string;
}

/**
 * Gives a measure's outcome in a run, or undefined while it is awaited. Loads them in order, and
 * again when a live run's `size`, its count of hours, changes.
 */
export function useSavedMeasures(
  saved: SavedMeasureItem[],
  runs: string[],
  hours: string,
  size = 0,
) {
  const [outcomes, setOutcomes] = useState<Record<string, Outcome>>({});
  useEffect(() => {
    const waiting = saved.flatMap(({ id }) => runs.map((run) => ({ id, run })));
    async function work(): Promise<void> {
      const next = waiting.shift();
      if (!next) return;
      const params = { path: { measure: next.id }, query: { run: next.run, hours } };
      const outcome = await api("get", "/api/v1/measures/{measure}/figures", { params }).then(
        (figures) => ({ figures }),
        ({ message }: Error) => ({ error: message }),
      );
      setOutcomes((known) => ({ ...known, [`${next.id}/${next.run}/${size}`]: outcome }));
      return work();
    }
    for (let started = 0; started < AT_ONCE; started++) void work();
  }, [size]);
  return ({ id }: SavedMeasureItem, run: string): Outcome | undefined =>
    outcomes[`${id}/${run}/${size}`];
}

/** A measure with no figures, in the shape of `like`. */
export function withoutFigures(saved: SavedMeasureItem, like: Partial<Breakdown>): Breakdown {
  const none = { value: null, median: null, mean: null };
  return {
    ...none,
    key: saved.key,
    label: saved.name,
    definition: saved.definition,
    group: "Saved",
    unit: "count",
    combination: "Total",
    hours: like.hours?.map(() => null) ?? [],
    agents: like.agents?.map(() => ({ ...none, share: null })) ?? [],
    columns: like.columns?.map(() => none) ?? [],
    partial_hours: [],
  };
}

/** What stands in place of the figures, while there are none. */
export function statusOf(outcome: Outcome | undefined): string | undefined {
  if (!outcome) return "Loading…";
  return outcome.error ? "Failed" : undefined;
}
