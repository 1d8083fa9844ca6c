/** The one action that makes a diagram: it finds the range, and turns the camera to it. */

import { batch } from "@preact/signals";
import type { WorldEvent } from "../../../api/schema";
import { restingMoment } from "../../../playback/journeys";
import { toMillisecond } from "../../../playback/playback";
import type { Span } from "../../../playback/types";
import { type DiagramPart, USUAL_DIAGRAM_PARTS } from "../panels/selection";
import type { Viewer } from "../viewer";
import { readRange } from "./load-diagram";

/** With no range and no event, the diagram covers this many seconds beside the playhead. */
const DEFAULT_SECONDS = 10;
/** How many seconds before a tower or a summit are shown. */
const LEAD_UP = 5;
/** How long what an event set moving may take to come to rest. */
const LONGEST_AFTERMATH = 15;
/** An event's moment is its first changed frame, so things began one frame earlier. */
const FRAME = 0.02;
/** These are about an agent's own motion, and are best seen from the side. */
const CLIMBING: readonly WorldEvent["kind"][] = ["jump", "summit", "fall"];

/** Shows the event if one is given, or else the looped range, the chosen event or the last seconds. */
export async function showDiagram(viewer: Viewer, given?: WorldEvent): Promise<void> {
  const { playback, selection, island } = viewer;
  const hour = playback.hour.peek();
  const loop = playback.loop.peek();
  const chosen = hour.explanation.peek()?.events.find(({ id }) => id === selection.event.peek());
  const event = given ?? (loop ? undefined : chosen);
  const now = Math.max(playback.time.peek(), hour.start + DEFAULT_SECONDS);
  const [start, end] = event ? await spanOf(viewer, event) : (loop ?? [now - DEFAULT_SECONDS, now]);
  if (playback.hour.peek() !== hour) return;
  const climbing = event !== undefined && CLIMBING.includes(event.kind);
  const parts: DiagramPart[] = [...USUAL_DIAGRAM_PARTS];
  if (climbing) parts.push("agents");
  if (event?.kind === "spawn") parts.push("new");
  playback.pause();
  batch(() => {
    void playback.seek(end);
    selection.diagram.value = [toMillisecond(Math.max(start, 0)), toMillisecond(end)];
    selection.diagramParts.value = parts;
    island.camera.value = climbing ? "orbit" : "top";
    island.pose.value = null;
  });
}

async function spanOf(viewer: Viewer, { kind, t, end }: WorldEvent): Promise<Span> {
  // These are outcomes, so the figure shows what led up to them.
  if (kind === "tower" || kind === "summit") return [t - LEAD_UP, t];
  const { url, duration } = viewer.manifest;
  const aftermath: Span = [end, Math.min(end + LONGEST_AFTERMATH, duration)];
  const chunks = await readRange(await viewer.load(url), aftermath, new AbortController().signal);
  return [kind === "throw" ? t : t - FRAME, Math.max(restingMoment(chunks, aftermath), t + FRAME)];
}
