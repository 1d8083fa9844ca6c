/** The inspector's marks that stay when the pointer leaves. The page and its pictures both draw them. */

import type { Explanation } from "../../../../api/schema";
import { distance } from "../../../../playback/distance";
import type { Vec3 } from "../../../../playback/types";
import type { Annotation } from "../../../../scene/annotations";
import { formatNumber, targetsAt } from "./facts";
import { type Motion, trailAt } from "./motion";

interface Marks {
  outlined: readonly number[];
  entity: number | null;
  /** That entity's, if its trail is shown. */
  motion: Motion | null;
  showsAims: boolean;
  ruler: { from: Vec3; to: Vec3 } | null;
}

export function annotationsAt(
  t: number,
  { outlined, entity, motion, showsAims, ruler }: Marks,
  explanation: Explanation | null,
): Annotation[] {
  const annotations = outlined.map(
    (entity): Annotation => ({ kind: "entity", entity, tone: "lit" }),
  );
  if (entity !== null) {
    annotations.push(
      { kind: "trail", entity, steps: motion ? trailAt(motion, t) : [] },
      { kind: "entity", entity, tone: "chosen" },
    );
  }
  if (showsAims) annotations.push(...targetsAt(explanation?.actions ?? [], t));
  if (ruler) {
    const length = distance(ruler.from, ruler.to);
    annotations.push({ kind: "ruler", ...ruler, text: length ? `${formatNumber(length)} m` : "" });
  }
  return annotations;
}
