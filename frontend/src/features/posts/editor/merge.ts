/** Joins two edits of one text. */

export interface Text {
  title: string;
  markdown: string;
}

/** The server trims a title. */
export function isSame(a: Text, b: Text): boolean {
  return a.title.trim() === b.title.trim() && a.markdown === b.markdown;
}

/** The one replacement that turns `before` into `after`. */
export function changeBetween(before: string, after: string) {
  const shorter = Math.min(before.length, after.length);
  let from = 0;
  while (from < shorter && before[from] === after[from]) from++;
  let tail = 0;
  while (tail < shorter - from && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { from, to: before.length - tail, insert: after.slice(from, after.length - tail) };
}

/** Both edits, or null if they touch the same line. */
export function merge(base: Text, mine: Text, theirs: Text): Text | null {
  const title = mergeField(base.title, mine.title, theirs.title);
  const markdown = mergeField(base.markdown, mine.markdown, theirs.markdown);
  return title === null || markdown === null ? null : { title, markdown };
}

function mergeField(base: string, mine: string, theirs: string): string | null {
  if (mine === base || mine === theirs) return theirs;
  if (theirs === base) return mine;
  const [first, second] = [mine, theirs]
    .map((text) => changeBetween(base, text))
    .sort((a, b) => a.from - b.from);
  const between = base.slice(first.to, second.from);
  if (!between.includes("\n")) return null;
  return base.slice(0, first.from) + first.insert + between + second.insert + base.slice(second.to);
}
