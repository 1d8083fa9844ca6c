import type { NamedEntity } from "../../../api/schema";
import type { Chunk } from "../../../playback/chunk";
import { Frame } from "../../../playback/frame";
import { Hour } from "../../../playback/hour";
import { type Journey, traceJourneys } from "../../../playback/journeys";
import { sampleChunk } from "../../../playback/sample";
import type { Source } from "../../../playback/source";
import type { Span } from "../../../playback/types";
import { loadChunks } from "../../../playback/waiting";
import type { Diagram } from "../../../scene/diagram/diagram";
import { formatClock } from "../../../ui/format";
import type { DiagramPart } from "../panels/selection";

/** Every chunk of the range is held at once. */
const LONGEST_MINUTES = 10;
const MOST_JOURNEYS = 200;

/** What happened in a range, whichever parts of it are shown. */
interface Movements {
  span: Span;
  before: Frame;
  journeys: Journey[];
  entities: NamedEntity[];
}

/** Reads the chunks of a range through a source of its own, which it closes. */
export async function readRange(source: Source, span: Span, signal: AbortSignal): Promise<Chunk[]> {
  const hour = new Hour(source);
  return loadChunks(hour, span, signal).finally(() => hour.close());
}

/** The range is cut to what the source holds, which for a clip is the clip's own. */
export async function loadMovements(
  source: Source,
  [start, end]: Span,
  signal: AbortSignal,
): Promise<Movements> {
  const { start: first = 0, duration } = source.manifest;
  const span: Span = [Math.max(start, first), Math.min(end, duration)];
  if (span[0] >= span[1]) throw new Error("The figure's range is not in this recording.");
  if (span[1] - span[0] > LONGEST_MINUTES * 60) {
    throw new Error(`A figure can cover up to ${LONGEST_MINUTES} minutes. Shorten the range.`);
  }
  const [chunks, { entities }] = await Promise.all([
    readRange(source, span, signal),
    source.explanation(),
  ]);
  const before = new Frame();
  sampleChunk(chunks[0], span[0], false, before);
  return { span, before, journeys: traceJourneys(chunks, span), entities };
}

/** Agents, and things that appeared in the range, are left out unless asked for or nothing else moved. */
export function diagramOf(movements: Movements, parts: readonly DiagramPart[]): Diagram {
  const { span, before, journeys, entities } = movements;
  const has = (part: DiagramPart) => parts.includes(part);
  const wanted = journeys.filter(({ entity, look }) =>
    look.player ? has("agents") : has("new") || before.slotOf(entity) >= 0,
  );
  return {
    span,
    before,
    journeys: (wanted.length > 0 ? wanted : journeys).slice(0, MOST_JOURNEYS),
    names: new Map(entities.map(({ id, name }) => [id, name])),
    shows: {
      starts: has("starts"),
      paths: has("paths"),
      distances: has("distances"),
      names: has("names"),
      scale: has("scale"),
    },
    startLabel: has("new") ? "Where it began" : `Position at ${formatClock(span[0], 1)}`,
  };
}
