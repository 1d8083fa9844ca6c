/** What must not begin a line. */
const NO_LINE_START = /^[\s\p{Pe}\p{Pf}\p{Po}\p{Pd}]/u;

/** Breaks text in any script into at most `most` lines that fit, and ends with … if it is cut. */
export function wrap(text: string, fits: (line: string) => boolean, most: number): string[] {
  const flowing = text.trim().replace(/\s+/g, " ");
  // Name tags fit, so a first picture does not wait for the browser to load its rules for words.
  if (fits(flowing)) return [flowing];
  const lines = [""];
  for (const piece of pieces(flowing, fits)) {
    const last = lines.length - 1;
    if (!lines[last] || fits((lines[last] + piece).trimEnd())) lines[last] += piece;
    else if (lines.length < most) lines.push(piece);
    else {
      lines[last] = `${lines[last].trimEnd()}…`;
      break;
    }
  }
  return lines.map((line) => line.trimEnd());
}

/** Words with their trailing punctuation, or the letters of a word that is too long for a line. */
function* pieces(text: string, fits: (line: string) => boolean): Generator<string> {
  const words = new Intl.Segmenter(undefined, { granularity: "word" });
  const letters = new Intl.Segmenter(undefined, { granularity: "grapheme" });
  const whole = (word: string) =>
    fits(word.trimEnd()) ? [word] : Array.from(letters.segment(word), ({ segment }) => segment);
  let word = "";
  for (const { segment } of words.segment(text)) {
    if (word && !NO_LINE_START.test(segment)) {
      yield* whole(word);
      word = "";
    }
    word += segment;
  }
  yield* whole(word);
}
