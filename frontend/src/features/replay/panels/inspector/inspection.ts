import { computed, signal } from "@preact/signals";
import type { Player } from "../../../../playback/player";
import type { Mark } from "../../../../scene/marks";
import type { Hit } from "../../../../scene/picking";
import type { Selection } from "../selection";
import { courseOf, distance, trailAt } from "./course";
import { aimsAt, formatNumber, nameOf } from "./facts";

/** What the tools over the scene do, and the marks that follow from the selection. */
export class Inspection {
  readonly hovered = signal<Hit | null>(null);

  /** Until its second point is clicked, the ruler reaches to the pointer. */
  readonly ruler = computed(() => {
    const [from, to = this.hovered.value?.point ?? from] = this.selection.measured.value ?? [];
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
    if (this.selection.showsAims.value) marks.push(...aimsAt(explanation?.actions ?? [], this.#t));

    const pointed = pointedAt.value;
    const hovered = this.selection.measured.value ? null : (this.hovered.value?.entity ?? null);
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
    const points = this.selection.measured.peek();
    if (!points) this.selection.entity.value = entity;
    else if (point)
      this.selection.measured.value = points.length === 1 ? [...points, point] : [point];
  }

  toggleMeasuring(): void {
    this.selection.measured.value = this.selection.measured.peek() ? null : [];
  }

  /** Puts away the ruler if it is out, and otherwise the card. */
  dismiss(): void {
    if (this.selection.measured.peek()) this.selection.measured.value = null;
    else this.selection.entity.value = null;
  }

  /** The moment on screen, which lags the playhead while a chunk loads. */
  get #t(): number {
    void this.player.frames.value;
    return this.player.frame.t;
  }

  #inspected(entity: number): Mark[] {
    const course =
      this.selection.showsTrail.value && courseOf(this.player.hour.value, entity).value;
    return [
      { kind: "trail", entity, steps: course ? trailAt(course, this.#t) : [] },
      { kind: "entity", entity, tone: "chosen" },
    ];
  }
}
