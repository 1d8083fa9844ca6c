/** Finds a search's words in text, by the rules of the server's `replayer/search/text.py`. */

import { lastAtOrBefore } from "../../playback/search";
import { escapePattern } from "../strings";
import type { Stretch } from "./text";

const MOST_FOUND = 500;
const NOT_ASCII = /\P{ASCII}/gu;
const ESCAPES_TOO = /(?:\\u[\da-fA-F]{4}){1,2}|\\["\\/nrt]|\P{ASCII}/gu;
const UNSPACED = /[\u3001-\u30ff\u3400-\u9fff]/;
const VARIANTS = [
  [/[\u2018-\u201b\u02bc\u2032]/g, "'"],
  [/[\u201c-\u201f]/g, '"'],
  [/[\u2010\u2012-\u2015\u2212]/g, "-"],
  [/\u00ad|\u200b|\u2060|\ufe0e|\ufe0f|\ufeff/g, ""],
  [/i\u0307/g, "i"],
  [/ς/g, "σ"],
] as const;

/** Where the words are in a text as it is written, or else once JSON's escapes are read. */
export function findIn(text: string, words: string): Stretch[] {
  const needle = spell(words).replace(/\s+/g, " ");
  if (needle.trim() === "") return [];
  const unspaced = UNSPACED.test(needle);
  const letters = [...(unspaced ? needle.replaceAll(" ", "") : needle)].map((letter) =>
    letter === " " ? "\\s+" : escapePattern(letter),
  );
  const pattern = `${letters.join(unspaced ? "\\s*" : "")}(?![\\u0300-\\u036f\\u3099\\u309a])`;
  const found = search(text, NOT_ASCII, new RegExp(pattern, "gu"));
  return found.length > 0 || !text.includes("\\")
    ? found
    : search(text, ESCAPES_TOO, new RegExp(pattern, "gu"));
}

/** Going by way of capitals turns ß into ss, and a dotless i into i. */
function spell(text: string): string {
  const plain = text.normalize("NFKD").toUpperCase().toLowerCase();
  return VARIANTS.reduce((text, [variant, plain]) => text.replace(variant, plain), plain);
}

/** Spells each of the `special` pieces plainly, and traces what then matches back to the text. */
function search(text: string, special: RegExp, pattern: RegExp): Stretch[] {
  const moved: { plain: Stretch; source: Stretch }[] = [];
  const spelled = new Map<string, string>();
  let shift = 0;
  const plainText = text.replace(special, (piece: string, start: number) => {
    const plain = spelled.get(piece) ?? spell(piece[0] === "\\" ? JSON.parse(`"${piece}"`) : piece);
    spelled.set(piece, plain);
    if (plain.length !== 1 || piece.length !== 1) {
      moved.push({
        plain: { start: start + shift, end: start + shift + plain.length },
        source: { start, end: start + piece.length },
      });
      shift += plain.length - piece.length;
    }
    return plain;
  });

  function sourceOf(at: number): Stretch {
    const last = moved[lastAtOrBefore(at, (index) => moved[index].plain.start, 0, moved.length)];
    if (last && at < last.plain.end) return last.source;
    const start = last ? at - last.plain.end + last.source.end : at;
    return { start, end: start + 1 };
  }

  const found: Stretch[] = [];
  for (const { index, 0: match } of plainText.toLowerCase().matchAll(pattern)) {
    const [{ start }, { end }] = [sourceOf(index), sourceOf(index + match.length - 1)];
    const last = found.at(-1);
    if (last && start < last.end) last.end = end;
    else if (found.push({ start, end }) === MOST_FOUND) break;
  }
  return found;
}
