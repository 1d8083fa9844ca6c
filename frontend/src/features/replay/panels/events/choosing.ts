/** Going to an event. The page's keys use this, so it stays apart from the panel's code. */

import { batch, effect } from "@preact/signals";
import type { WorldEvent } from "../../../../api/schema";
import type { Player } from "../../../../playback/player";
import type { Selection } from "../selection";

/** How many seconds before something to start watching it. */
export const LEAD_IN = 1;

/** Seeks to just before an event, and turns the camera to it. */
export function chooseEvent(player: Player, selection: Selection, event: WorldEvent): void {
  batch(() => {
    selection.highlight.value = null;
    selection.event.value = event.id;
    if (selection.eventFilter.value !== event.kind) selection.eventFilter.value = null;
    selection.eventsPlace.follow();
    selection.framed.value = { box: event.box };
    void player.seek(event.t - LEAD_IN);
  });
}

export function toggleHighlights(player: Player, { highlight }: Selection): void {
  const offered = player.hour.value.explanation.value?.highlights.length;
  highlight.value = offered && highlight.value === null ? 0 : null;
}

/** Whether the playhead is where choosing this leaves it, or on its way from there. */
export function leadsInto(time: number, { t }: { t: number }): boolean {
  return time >= t - LEAD_IN - 0.001 && time <= t;
}

/** Chooses the event before or after the playhead, among those of the kind being listed. */
export function stepEvent(player: Player, selection: Selection, direction: -1 | 1): void {
  const all = player.hour.value.explanation.value?.events ?? [];
  const listed = all.filter(({ kind }) => kind === selection.eventFilter.value);
  const events = listed.length > 0 ? listed : all;
  const time = player.time.value;
  const here = events.findIndex(({ id }) => id === selection.event.value);
  const next =
    here >= 0 && leadsInto(time, events[here])
      ? events[here + direction]
      : direction > 0
        ? events.find(({ t }) => t >= time)
        : events.findLast(({ t }) => t < time);
  if (next) chooseEvent(player, selection, next);
}

/** Keeps the chosen event's entities marked. */
export function markChosenEvent(player: Player, selection: Selection): () => void {
  return effect(() => {
    const chosen = selection.event.value;
    const event = player.hour.value.explanation.value?.events.find(({ id }) => id === chosen);
    return event && selection.mark(event.entities);
  });
}
