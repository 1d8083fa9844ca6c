/** Labels and icons for events and actions. */

import {
  ArrowDownToLine,
  Blocks,
  ChevronsUp,
  Hand,
  Layers,
  type LucideIcon,
  Mountain,
  Sparkle,
  Spline,
  Waves,
} from "lucide-preact";
import type { ExplainedAction, WorldEvent } from "../../../../api/schema";

export type EventOrAction = WorldEvent | ExplainedAction;

/** The rarer and more telling kinds come first. */
export const EVENT_KINDS: Record<WorldEvent["kind"], { plural: string; icon: LucideIcon }> = {
  tower: { plural: "Towers", icon: Layers },
  collapse: { plural: "Collapses", icon: Blocks },
  summit: { plural: "Summits", icon: Mountain },
  spawn: { plural: "New blocks", icon: Sparkle },
  fall: { plural: "Falls", icon: Waves },
  throw: { plural: "Throws", icon: Spline },
  jump: { plural: "Jumps", icon: ChevronsUp },
  pickup: { plural: "Pickups", icon: Hand },
  place: { plural: "Placements", icon: ArrowDownToLine },
};

export const UNCERTAIN_REASONS: Record<NonNullable<WorldEvent["doubt"]>, string> = {
  background: "A script that an earlier call left running may have sent it.",
  overlap: "Several calls were running at the time.",
  no_call: "No call was running at the time.",
  clock: "The transcript’s clock and the recording’s disagree here, so the call is not certain.",
  player: "It is not known which player this agent is.",
};

/** `MoveTo (4, 0, -6)`, `Pickup (15.1, 0.4, -0.4) failed: OutOfRange`. */
export function describeAction({ type, target, direction, failed }: ExplainedAction): string {
  const format = (vector: readonly number[]) => `(${vector.map((n) => +n.toFixed(2)).join(", ")})`;
  return [
    type,
    target && format(target),
    direction && `in direction ${format(direction)}`,
    failed !== undefined && (failed ? `failed: ${failed}` : "had no effect"),
  ]
    .filter(Boolean)
    .join(" ");
}
