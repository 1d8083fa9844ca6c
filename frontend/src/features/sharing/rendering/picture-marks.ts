import type { Explanation, Manifest } from "../../../api/schema";
import type { Hour } from "../../../playback/hour";
import { ServerSource } from "../../../playback/server-source";
import { whenLoaded } from "../../../playback/waiting";
import type { Diagram } from "../../../scene/diagram/diagram";
import type { Marks } from "../../../scene/offscreen-renderer";
import { GhostHour } from "../../replay/diagram/ghost-hour";
import { diagramOf, loadMovements } from "../../replay/diagram/load-diagram";
import { type Link, readLink } from "../../replay/link";
import { annotationsAt } from "../../replay/panels/inspector/marks";
import { type Motion, measureTrack } from "../../replay/panels/inspector/motion";

/** Loads what the marks of a link need, and gives them for any moment. */
export class PictureMarks {
  readonly #closed = new AbortController();
  readonly #link: Link;
  readonly #loaded: Promise<[Diagram | null, GhostHour | null, Motion | null, Explanation | null]>;

  /** `query` is a replay's query string. */
  constructor(
    { manifest, source }: Hour,
    readonly query: string,
  ) {
    this.#link = readLink(query);
    const { ghost, entity, showsTrail, showsAims } = this.#link;
    this.#loaded = Promise.all([
      this.#loadDiagram(manifest),
      ghost && GhostHour.open(manifest, ghost, ServerSource.ofPage),
      // As on the page, an entity that the recording lacks has no trail.
      entity !== null && showsTrail ? source.track(entity).then(measureTrack, () => null) : null,
      showsAims ? source.explanation() : null,
    ]);
  }

  /** `speed` is 0 for a still. */
  async at(
    t: number,
    speed: number,
    outlined: readonly number[],
    signal: AbortSignal,
  ): Promise<Marks> {
    const [diagram, ghostHour, motion, explanation] = await this.#loaded;
    const { ghost: choice, entity, showsAims, measured } = this.#link;
    const ghost =
      ghostHour &&
      choice &&
      (await whenLoaded(ghostHour.hour, () => ghostHour.at(t, choice, speed), signal));
    const [from, to = from] = measured ?? [];
    const marks = { outlined, entity, motion, showsAims, ruler: from ? { from, to } : null };
    return { diagram, ghost, annotations: annotationsAt(t, marks, explanation) };
  }

  close(): void {
    this.#closed.abort();
    this.#loaded.then(
      ([, ghostHour]) => ghostHour?.hour.close(),
      () => {},
    );
  }

  async #loadDiagram(manifest: Manifest): Promise<Diagram | null> {
    const { diagram: span, diagramParts } = this.#link;
    if (!span) return null;
    const source = new ServerSource({ ...manifest, transcript: null }, location.href);
    return diagramOf(await loadMovements(source, span, this.#closed.signal), diagramParts);
  }
}
