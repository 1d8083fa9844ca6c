import { computed, signal } from "@preact/signals";
import type { Player } from "../../playback/player";
import type { Vec3 } from "../../playback/types";
import type { Mark } from "../../scene/marks";
import type { Hit } from "../../scene/picking";
import type { Selection } from "../selection";
import { courseOf, distance, trailAt } from "./course";
import { aimsAt, formatNumber, nameOf } from "./facts";

/** The state of the tools over the scene, and the marks that follow from it and the selection. */
export class Inspection {
  readonly hovered = signal<Hit | null>(null);
  /** The points clicked so far, or null while not measuring. */
  readonly measured = signal<readonly Vec3[] | null>(null);
  readonly showsAims = signal(false);
  readonly showsTrail = signal(true);

  /** Until its second point is clicked, the ruler reaches to the pointer. */
  readonly ruler = computed(() => {
    const [from, to = this.hovered.value?.point ?? from] = this.measured.value ?? [];
    return from ? { from, to } : null;
  });

  constructor(
    readonly player: Player,
    readonly selection: Selection,
  ) {}

  get marks(): Mark[] {
    const { entity, marked, pointedAt } = this.selection;
    const explanation = this.player.hour.value.explanation.value;
    const marks: Mark[] = marked.value.map((entity) => ({ kind: "entity", entity, tone: "lit" }));
    if (entity.value !== null) marks.push(...this.#inspected(entity.value));
    if (this.showsAims.value) marks.push(...aimsAt(explanation?.actions ?? [], this.#t));

    const pointed = pointedAt.value;
    const hovered = this.measured.value ? null : (this.hovered.value?.entity ?? null);
    const lit = pointed && "entity" in pointed ? pointed.entity : hovered;
    if (lit !== null) {
      const tone = lit === entity.value && !pointed ? "chosen" : "lit";
      marks.push({ kind: "entity", entity: lit, tone, text: this.nameOf(lit) });
    }
    if (pointed && "point" in pointed) {
      const text = pointed.point.map((value) => Number(value.toFixed(2))).join(", ");
      marks.push({ kind: "point", point: pointed.point, text });
    }
    const ruler = this.ruler.value;
    const length = ruler && distance(ruler.from, ruler.to);
    if (ruler) marks.push({ kind: "ruler", ...ruler, text: length ? formatNumber(length) : "" });
    return marks;
  }

  nameOf(entity: number): string {
    return nameOf(entity, this.player.hour.value.explanation.value, this.player.frame);
  }

  click({ entity, point }: Hit): void {
    const points = this.measured.peek();
    if (!points) this.selection.entity.value = entity;
    else if (point) this.measured.value = points.length === 1 ? [...points, point] : [point];
  }

  toggleMeasuring(): void {
    this.measured.value = this.measured.peek() ? null : [];
  }

  /** Puts away the ruler if it is out, and otherwise the card. */
  dismiss(): void {
    if (this.measured.peek()) this.measured.value = null;
    else this.selection.entity.value = null;
  }

  /** The moment on screen, which lags the playhead while a chunk loads. */
  get #t(): number {
    void this.player.frames.value;
    return this.player.frame.t;
  }

  #inspected(entity: number): Mark[] {
    const course = this.showsTrail.value && courseOf(this.player.hour.value, entity).value;
    return [
      { kind: "trail", entity, steps: course ? trailAt(course, this.#t) : [] },
      { kind: "entity", entity, tone: "chosen" },
    ];
  }
}
