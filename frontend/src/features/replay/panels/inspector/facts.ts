/** An entity's name, angles, events and actions, for the inspector. */

import type {
  ExplainedAction,
  Explanation,
  Look,
  NamedEntity,
  WorldEvent,
} from "../../../../api/schema";
import { lastAtOrBefore } from "../../../../playback/binary-search";
import type { Frame } from "../../../../playback/frame";
import type { Annotation } from "../../../../scene/annotations";
import { clamp } from "../../../../ui/clamp";
import { byName } from "../../../../ui/strings";

/** How long a target stays after the walk is over, and an arrow after the throw. */
const VISIBLE_SECONDS = { MoveTo: 0.5, Throw: 2.5 };
/** How far back to look for a player's current walk or throw. */
const RECENT_ACTIONS = 64;

/** A number with a true minus sign, and none on zero. */
export function formatNumber(value: number, decimals = 2): string {
  const digits = Math.abs(value).toFixed(decimals);
  return value < 0 && Number(digits) > 0 ? `−${digits}` : digits;
}

/** Degrees about x, y and z, turning about y first: so y is the heading, however it is tipped. */
export function anglesOf([x, y, z, w]: Iterable<number>): number[] {
  const pitch = Math.asin(clamp(2 * (w * x - y * z), -1, 1));
  // Pointing straight up or down, a turn about z is one about y.
  const upright = Math.cos(pitch) < 1e-3;
  const yaw = upright
    ? Math.atan2(2 * (w * y - x * z), 1 - 2 * (y * y + z * z))
    : Math.atan2(2 * (x * z + w * y), 1 - 2 * (x * x + y * y));
  const roll = upright ? 0 : Math.atan2(2 * (x * y + w * z), 1 - 2 * (x * x + z * z));
  return [pitch, yaw, roll].map((radians) => (radians * 180) / Math.PI);
}

export function nameOf(entity: number, explanation: Explanation | null, frame: Frame): string {
  const look: Look | undefined = frame.looks[frame.slotOf(entity)];
  const named = explanation?.entities.find(({ id }) => id === entity);
  return named?.name ?? look?.player?.name ?? `${look?.shape ?? "Entity"} #${entity}`;
}

/** The choices for inspecting: nothing, the players, then the rest, each under a name of its own. */
export function menuOf(entities: NamedEntity[]): { id: number | null; name: string }[] {
  const rank = ({ source }: NamedEntity) => (source === "player" ? 0 : 1);
  const sorted = entities.toSorted((a, b) => rank(a) - rank(b) || byName(a.name, b.name));
  const choices = sorted.map(({ id, name }, index) => ({
    id,
    name: name === sorted[index - 1]?.name ? `${name} #${id}` : name,
  }));
  return [{ id: null, name: "Nothing" }, ...choices];
}

/** For a body, what it holds at the frame's moment; for anything else, the body that holds it. */
export function partnerOf(entity: number, { holds }: Explanation, frame: Frame): number | null {
  const player = frame.looks[frame.slotOf(entity)]?.player?.id;
  const hold = holds.find(
    (hold) =>
      hold.t <= frame.t && frame.t < hold.end && (hold.entity === entity || hold.player === player),
  );
  if (!hold) return null;
  if (player) return hold.entity;
  const body = frame.looks.findIndex((look) => look.player?.id === hold.player);
  return body >= 0 && body < frame.count ? frame.ids[body] : null;
}

/** What happened to it and, if it is that player's body, what the player did. */
export function eventsOf(
  entity: number,
  player: string | undefined,
  all: WorldEvent[],
): WorldEvent[] {
  return all.filter((event) => event.entities.includes(entity) || event.player === player);
}

/** Each player's walk and throw that are under way at `t`. */
export function targetsAt(actions: ExplainedAction[], t: number): Annotation[] {
  const sent = lastAtOrBefore(t, (index) => actions[index].t, 0, actions.length) + 1;
  const aims = new Map<string, Annotation>();
  for (const action of actions.slice(Math.max(sent - RECENT_ACTIONS, 0), sent)) {
    const { player, type, target, direction, failed } = action;
    if (failed !== undefined) continue;
    if (type === "MoveTo" && target && t <= action.end + VISIBLE_SECONDS.MoveTo) {
      aims.set(type + player, { kind: "target", player, point: target });
    } else if (type === "Throw" && direction && t <= action.t + VISIBLE_SECONDS.Throw) {
      aims.set(type + player, { kind: "throw", player, direction });
    } else aims.delete(type + player);
  }
  return [...aims.values()];
}
