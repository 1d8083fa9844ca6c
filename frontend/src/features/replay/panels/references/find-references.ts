/** Finds coordinates and entity names in text. */

import type { NamedEntity } from "../../../../api/schema";
import type { Vec3 } from "../../../../playback/types";
import type { TextRange } from "../../../../ui/content/text";
import { escapePattern } from "../../../../ui/strings";

export type ReferenceTarget = { entity: number } | { point: Vec3 };
type Reference = TextRange & { to: ReferenceTarget };

/** `lead` is what the reader sees just before the text, such as the name of a field. */
export type ReferenceFinder = (text: string, lead?: string) => Reference[];

// Every repeat is bounded, so a search takes linear time.
const NUMBER = String.raw`([-−]?\d{1,4}(?:\.\d{1,20})?)`;
const GAP = String.raw`\s{0,40}`;
const axis = (name: string) => String.raw`["']?\b${name}["']? ?[:=] ?${NUMBER}`;
/** `(4, 0.5, -6)` or `[4, 0.5, -6]`. A pair could be any two axes, so it is not a point. */
const TRIPLE = `[[(]${GAP}${NUMBER},${GAP}${NUMBER},${GAP}${NUMBER}${GAP}[)\\]]`;
/** `x=4 y=0.5 z=-6`, or the same in JSON. */
const AXES = ["x", "y", "z"].map(axis).join(`,?${GAP}`);
/** Words after which three numbers are something other than a place. */
const NOT_A_PLACE = /(size|colou?r|velocity|vel|rotation|direction|range|rgb)\W{0,5}$/i;
const LOOK_BACK = 16;

export function referenceFinder(entities: readonly NamedEntity[]): ReferenceFinder {
  // A name made up from a role is not one that the agent could have used.
  const named = entities.filter(({ source, name }) => source !== "role" && name !== "");
  const ids = new Map(named.map(({ name, id }) => [name, id]));
  const names = [...ids.keys()].sort((a, b) => b.length - a.length).map(escapePattern);
  const name = names.length > 0 ? [String.raw`(?<!\w)(?:${names.join("|")})(?!\w)`] : [];
  const pattern = new RegExp([TRIPLE, AXES, ...name].join("|"), "g");

  return (text, lead = "") =>
    [...text.matchAll(pattern)].flatMap((match): Reference[] => {
      const [found, ...groups] = match;
      const stretch = { start: match.index, end: match.index + found.length };
      const entity = ids.get(found);
      if (entity !== undefined) return [{ ...stretch, to: { entity } }];
      const before = text.slice(Math.max(match.index - LOOK_BACK, 0), match.index);
      if (NOT_A_PLACE.test(before || lead)) return [];
      const [x, y, z] = groups.filter(Boolean).map((number) => Number(number.replace("−", "-")));
      return [{ ...stretch, to: { point: [x, y, z] } }];
    });
}
