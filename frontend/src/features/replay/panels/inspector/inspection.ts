import { computed, signal } from "@preact/signals";
import type { Playback } from "../../../../playback/playback";
import type { Annotation } from "../../../../scene/annotations";
import type { Hit } from "../../../../scene/picking";
import type { Selection } from "../selection";
import { nameOf } from "./facts";
import { annotationsAt } from "./marks";
import { motionOf } from "./motion";

/** The state of the inspector's tools, and the annotations that the scene draws for them. */
export class Inspection {
  readonly hovered = signal<Hit | null>(null);

  /** Until its second point is clicked, the ruler reaches to the pointer. */
  readonly ruler = computed(() => {
    const [from, to = this.hovered.value?.point ?? from] = this.selection.measured.value ?? [];
    return from ? { from, to } : null;
  });

  constructor(
    readonly playback: Playback,
    readonly selection: Selection,
  ) {}

  get annotations(): Annotation[] {
    const { entity, showsTrail, showsAims, hoveredReference } = this.selection;
    const hour = this.playback.hour.value;
    const motion = entity.value !== null && showsTrail.value && motionOf(hour, entity.value).value;
    const marks = {
      outlined: this.selection.shownOutlines,
      entity: entity.value,
      motion: motion || null,
      showsAims: showsAims.value,
      ruler: this.ruler.value,
    };
    const followsTime = marks.motion || marks.showsAims;
    const annotations = annotationsAt(followsTime ? this.#t : 0, marks, hour.explanation.value);

    const pointed = hoveredReference.value;
    const hovered = this.selection.measured.value ? null : (this.hovered.value?.entity ?? null);
    const lit = pointed && "entity" in pointed ? pointed.entity : hovered;
    if (lit !== null) {
      const tone = lit === entity.value && !pointed ? "chosen" : "lit";
      annotations.push({ kind: "entity", entity: lit, tone, text: this.nameOf(lit) });
    }
    if (pointed && "point" in pointed) {
      const text = pointed.point.map((value) => Number(value.toFixed(2))).join(", ");
      annotations.push({ kind: "point", point: pointed.point, text });
    }
    return annotations;
  }

  nameOf(entity: number): string {
    return nameOf(entity, this.playback.hour.value.explanation.value, this.playback.frame);
  }

  click({ entity, point }: Hit): void {
    const points = this.selection.measured.peek();
    if (!points) this.selection.entity.value = entity;
    else if (point)
      this.selection.measured.value = points.length === 1 ? [...points, point] : [point];
  }

  toggleMeasuring(): void {
    this.selection.measured.value = this.selection.measured.peek() ? null : [];
  }

  /** Closes the ruler if it is open, and otherwise the card. */
  dismiss(): void {
    if (this.selection.measured.peek()) this.selection.measured.value = null;
    else this.selection.entity.value = null;
  }

  /** The moment on screen, which lags the playhead while a chunk loads. */
  get #t(): number {
    void this.playback.frames.value;
    return this.playback.frame.t;
  }
}
