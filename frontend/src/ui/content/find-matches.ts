/** Finds a search's words in text, by the rules of the server's `replayer/search/text.py`. */

import { lastAtOrBefore } from "../../playback/binary-search";
import { escapePattern } from "../strings";
import type { TextRange } from "./text";

const MOST_FOUND = 500;
const NOT_ASCII = /\P{ASCII}/gu;
const ESCAPES_TOO = /(?:\\u[\da-fA-F]{4}){1,2}|\\["\\/nrt]|\P{ASCII}/gu;
const UNSPACED = /[\u3001-\u30ff\u3400-\u9fff]/;
/** The rule of `replayer/search/words.py`: in these scripts, a word may end anywhere. */
const UNSPACED_SCRIPTS = String.raw`[\u0e00-\u109f\u1780-\u17ff\u3001-\u30ff\u3400-\u9fff\u{20000}-\u{3ffff}]`;
const IN_WORD = String.raw`(?!${UNSPACED_SCRIPTS})[\p{L}\p{M}\p{N}_]`;
const NOT_INSIDE_WORD = `(?!(?<=${IN_WORD})${IN_WORD})`;
const VARIANTS = [
  [/[\u2018-\u201b\u02bc\u2032]/g, "'"],
  [/[\u201c-\u201f]/g, '"'],
  [/[\u2010\u2012-\u2015\u2212]/g, "-"],
  [/\u00ad|\u200b|\u2060|\ufe0e|\ufe0f|\ufeff/g, ""],
  [/i\u0307/g, "i"],
  [/ς/g, "σ"],
] as const;

/** Where the words are in a text as it is written, or else once JSON's escapes are read. */
export function findMatches(text: string, words: string, wholeWords = false): TextRange[] {
  const needle = normalize(words).replace(/\s+/g, " ");
  if (needle.trim() === "") return [];
  const unspaced = UNSPACED.test(needle);
  const letters = [...(unspaced ? needle.replaceAll(" ", "") : needle)].map((letter) =>
    letter === " " ? "\\s+" : escapePattern(letter),
  );
  const edge = wholeWords ? NOT_INSIDE_WORD : "";
  const phrase = letters.join(unspaced ? "\\s*" : "");
  const pattern = `${edge}${phrase}${edge}(?![\\u0300-\\u036f\\u3099\\u309a])`;
  const found = search(text, NOT_ASCII, new RegExp(pattern, "gu"));
  return found.length > 0 || !text.includes("\\")
    ? found
    : search(text, ESCAPES_TOO, new RegExp(pattern, "gu"));
}

/** Upper-casing first turns ß into ss, and a dotless i into i. */
function normalize(text: string): string {
  const plain = text.normalize("NFKD").toUpperCase().toLowerCase();
  return VARIANTS.reduce((text, [variant, plain]) => text.replace(variant, plain), plain);
}

/** Normalizes the `special` pieces, searches the result, and maps matches back to the text. */
function search(text: string, special: RegExp, pattern: RegExp): TextRange[] {
  const moved: { plain: TextRange; source: TextRange }[] = [];
  const normalized = new Map<string, string>();
  let shift = 0;
  const plainText = text.replace(special, (piece: string, start: number) => {
    const plain =
      normalized.get(piece) ?? normalize(piece[0] === "\\" ? JSON.parse(`"${piece}"`) : piece);
    normalized.set(piece, plain);
    if (plain.length !== 1 || piece.length !== 1) {
      moved.push({
        plain: { start: start + shift, end: start + shift + plain.length },
        source: { start, end: start + piece.length },
      });
      shift += plain.length - piece.length;
    }
    return plain;
  });

  function sourceOf(at: number): TextRange {
    const last = moved[lastAtOrBefore(at, (index) => moved[index].plain.start, 0, moved.length)];
    if (last && at < last.plain.end) return last.source;
    const start = last ? at - last.plain.end + last.source.end : at;
    return { start, end: start + 1 };
  }

  const found: TextRange[] = [];
  for (const { index, 0: match } of plainText.toLowerCase().matchAll(pattern)) {
    const [{ start }, { end }] = [sourceOf(index), sourceOf(index + match.length - 1)];
    const last = found.at(-1);
    if (last && start < last.end) last.end = end;
    else if (found.push({ start, end }) === MOST_FOUND) break;
  }
  return found;
}
