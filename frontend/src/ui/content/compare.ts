/** Loaded on demand, by `Diff`. */

import { diffArrays, diffWordsWithSpace } from "diff";
import { type Block, type StyledRange, splitBlocks } from "./text";

/** How long lines may be compared for, and then words. Past that, the diff is only coarser. */
const TIMEOUT_MS = 150;
const LONGEST_WORD_DIFF = 20_000;
/** Texts that share less than this were rewritten, and marking words would only be noise. */
const LEAST_SHARED = 0.3;

/** One line of a diff, as a range of the old text if it was removed and else of the new. */
export interface DiffLine extends Block {
  kind: "same" | "removed" | "added";
  text: string;
  /** The words that changed. */
  styles: readonly StyledRange[];
}

interface Run {
  kind: DiffLine["kind"];
  count: number;
}

export function compare(before: string, after: string): DiffLine[] {
  const [old, fresh] = [linesOf(before, "removed"), linesOf(after, "added")];
  const runs = findRuns(old.map(content), fresh.map(content));
  const deadline = Date.now() + TIMEOUT_MS;
  const groups: DiffLine[][] = [];
  let [oldAt, freshAt] = [0, 0];
  for (const [index, { kind, count }] of runs.entries()) {
    const lines =
      kind === "removed" ? old.slice(oldAt, oldAt + count) : fresh.slice(freshAt, freshAt + count);
    if (kind !== "added") oldAt += count;
    if (kind !== "removed") freshAt += count;
    for (const line of lines) line.kind = kind;
    if (kind === "added" && runs[index - 1]?.kind === "removed") {
      markWords(groups[index - 1], lines, deadline - Date.now());
    }
    groups.push(lines);
  }
  return groups.flat();
}

function linesOf(text: string, kind: DiffLine["kind"]): DiffLine[] {
  // Otherwise adding to a file without a last newline would show its last line as changed.
  const ended = text === "" || text.endsWith("\n") ? text : `${text}\n`;
  return splitBlocks(ended, 1).map((block) => ({ ...block, kind, text: ended, styles: [] }));
}

function content({ text, start, end }: DiffLine): string {
  return text.slice(start, end);
}

function findRuns(old: string[], fresh: string[]): Run[] {
  const shorter = Math.min(old.length, fresh.length);
  let [head, tail] = [0, 0];
  while (head < shorter && old[head] === fresh[head]) head++;
  while (head + tail < shorter && old.at(-1 - tail) === fresh.at(-1 - tail)) tail++;
  const [oldMiddle, newMiddle] = [old, fresh].map((lines) =>
    lines.slice(head, lines.length - tail),
  );

  const middle = diffArrays(oldMiddle, newMiddle, { timeout: TIMEOUT_MS })?.map(
    ({ added, removed, count }): Run => ({
      kind: added ? "added" : removed ? "removed" : "same",
      count,
    }),
  ) ?? [
    { kind: "removed", count: oldMiddle.length },
    { kind: "added", count: newMiddle.length },
  ];
  const runs: Run[] = [{ kind: "same", count: head }, ...middle, { kind: "same", count: tail }];
  return runs.filter(({ count }) => count > 0);
}

function markWords(removed: DiffLine[], added: DiffLine[], timeout: number): void {
  const [before, after] = [removed, added].map((lines) => lines.map(content).join(""));
  if (timeout <= 0 || before.length + after.length > LONGEST_WORD_DIFF) return;
  const words = diffWordsWithSpace(before, after, { timeout }) ?? [];
  const shared = words
    .filter((word) => !word.added && !word.removed)
    .map(({ value }) => value.trim());
  if (shared.join("").length < LEAST_SHARED * Math.min(before.length, after.length)) return;

  for (const [lines, own, other] of [
    [removed, "removed", "added"],
    [added, "added", "removed"],
  ] as const) {
    const styles: StyledRange[] = [];
    let start = lines[0].start;
    for (const word of words.filter((word) => !word[other])) {
      const end = start + word.value.length;
      const last = styles.at(-1);
      // Changed words with only a space between them read as one phrase.
      if (word[own] && last && start - last.end <= 1 && lines[0].text[start - 1] === " ")
        last.end = end;
      else if (word[own]) styles.push({ start, end, class: "diff-word" });
      start = end;
    }
    for (const line of lines) line.styles = styles;
  }
}
