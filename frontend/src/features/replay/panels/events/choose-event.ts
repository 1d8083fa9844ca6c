/** Choosing an event. The page's shortcuts need this before the panel's code has loaded. */

import { batch, effect } from "@preact/signals";
import type { WorldEvent } from "../../../../api/schema";
import type { Playback } from "../../../../playback/playback";
import type { Selection } from "../selection";

/** How many seconds before something to start watching it. */
export const LEAD_IN = 1;

/** Seeks to just before an event, and turns the camera to it. */
export function chooseEvent(playback: Playback, selection: Selection, event: WorldEvent): void {
  batch(() => {
    selection.highlight.value = null;
    selection.event.value = event.id;
    if (selection.eventFilter.value !== event.kind) selection.eventFilter.value = null;
    selection.eventsPlace.follow();
    selection.framed.value = { box: event.box };
    void playback.seek(event.t - LEAD_IN);
  });
}

export function toggleHighlights(playback: Playback, { highlight }: Selection): void {
  const offered = playback.hour.value.explanation.value?.highlights.length;
  highlight.value = offered && highlight.value === null ? 0 : null;
}

/** Whether the playhead is in the `LEAD_IN` seconds before an event. */
export function isInLeadIn(time: number, { t }: { t: number }): boolean {
  return time >= t - LEAD_IN - 0.001 && time <= t;
}

/** Chooses the event before or after the playhead, among those of the kind being listed. */
export function stepEvent(playback: Playback, selection: Selection, direction: -1 | 1): void {
  const all = playback.hour.value.explanation.value?.events ?? [];
  const listed = all.filter(({ kind }) => kind === selection.eventFilter.value);
  const events = listed.length > 0 ? listed : all;
  const time = playback.time.value;
  const here = events.findIndex(({ id }) => id === selection.event.value);
  const next =
    here >= 0 && isInLeadIn(time, events[here])
      ? events[here + direction]
      : direction > 0
        ? events.find(({ t }) => t >= time)
        : events.findLast(({ t }) => t < time);
  if (next) chooseEvent(playback, selection, next);
}

/** Keeps the chosen event's entities outlined. */
export function outlineChosenEvent(playback: Playback, selection: Selection): () => void {
  return effect(() => {
    const chosen = selection.event.value;
    const event = playback.hour.value.explanation.value?.events.find(({ id }) => id === chosen);
    return event && selection.outline(event.entities);
  });
}
