/** Plays an hour's highlights in turn. */

import { batch, effect, untracked } from "@preact/signals";
import type { Highlight, WorldEvent } from "../../../../api/schema";
import { MAX_TICK_SECONDS, type Playback } from "../../../../playback/playback";
import type { Box, Vec3 } from "../../../../playback/types";
import type { Selection } from "../selection";
import { LEAD_IN } from "./choose-event";

/** Events that span more than this many units are too small to see in one view. */
const WIDEST_SHOT = 24;
/** A highlight stops this many seconds short of the hour's end, where the next hour would open. */
const END_MARGIN = 0.01;

/** The box that the camera shows from `t` until the next shot. */
interface CameraShot {
  t: number;
  box: Box;
}

/** Neighbouring events share a shot, so that the camera moves only when the action does. */
export function planShots(highlight: Highlight, events: readonly WorldEvent[]): CameraShot[] {
  const shots: CameraShot[] = [];
  let before = highlight.t;
  for (const { t, box } of events.filter(({ id }) => highlight.events.includes(id))) {
    const last = shots.at(-1);
    const joined = last && union(last.box, box);
    if (joined && diagonal(joined) <= WIDEST_SHOT) last.box = joined;
    else shots.push({ t: last ? Math.max(t - 2 * LEAD_IN, (before + t) / 2) : highlight.t, box });
    before = t;
  }
  return shots;
}

/** Plays whichever highlight the selection names, until the function returned is called. */
export function playHighlights(playback: Playback, selection: Selection): () => void {
  return effect(() => {
    const index = selection.highlight.value;
    return index === null ? undefined : untracked(() => playHighlight(playback, selection, index));
  });
}

function playHighlight(playback: Playback, selection: Selection, index: number): () => void {
  const { manifest, explanation } = playback.hour.peek();
  const { highlights = [], events = [] } = explanation.peek() ?? {};
  const highlight = highlights[index];
  const end = Math.min(highlight.end, manifest.duration - END_MARGIN);
  const shots = planShots(highlight, events);

  batch(() => {
    playback.loop.value = null;
    selection.event.value = null;
    void playback.seek(highlight.t);
    playback.play();
  });

  function advance(): void {
    const isLast = index === highlights.length - 1;
    selection.highlight.value = isLast ? null : index + 1;
    if (!isLast) return;
    playback.pause();
    void playback.seek(end);
  }

  let framed: CameraShot | undefined;
  return playback.time.subscribe((t) => {
    if (selection.highlight.value !== index) return;
    const shot = shots.findLast((other) => other.t <= t);
    if (playedPast(playback, end)) advance();
    // Otherwise, leaving the highlight's range means that the user has seeked.
    else if (t < highlight.t || t > end) selection.highlight.value = null;
    else if (shot && shot !== framed) selection.framed.value = { box: shot.box };
    framed = shot;
  });
}

/** Whether playback itself has just taken the playhead over a moment, rather than a seek. */
function playedPast({ time, playing, speed, skipIdle, hour }: Playback, moment: number): boolean {
  const t = time.value;
  if (!playing.value || t < moment) return false;
  const skipped = skipIdle.value && hour.value.overview.value?.idle.some(([, end]) => end === t);
  return skipped || t - moment <= speed.value * MAX_TICK_SECONDS;
}

function union([aMin, aMax]: Box, [bMin, bMax]: Box): Box {
  const each = (pick: typeof Math.min, a: Vec3, b: Vec3): Vec3 => [
    pick(a[0], b[0]),
    pick(a[1], b[1]),
    pick(a[2], b[2]),
  ];
  return [each(Math.min, aMin, bMin), each(Math.max, aMax, bMax)];
}

function diagonal([min, max]: Box): number {
  return Math.hypot(...max.map((value, axis) => value - min[axis]));
}
