import type { ShownNote } from "../../../notes/shown-note";
import type { Line, MergedTranscript } from "../transcript/merged-transcript";

/** The notes under each line: those on its entry, and those whose moment follows it. */
export function notesByLine(
  merged: MergedTranscript,
  notes: readonly ShownNote[],
): Map<Line, ShownNote[]> {
  const lines = merged.lines.value;
  const found = new Map<Line, ShownNote[]>();
  for (const note of notes) {
    const { t, entry } = note;
    if (t === null) continue;
    const onEntry = entry === null ? undefined : lines[merged.indexOf(String(entry))];
    const line = onEntry ?? lines.findLast((other) => other.t <= t) ?? lines[0];
    found.set(line, [...(found.get(line) ?? []), note]);
  }
  return found;
}
