import { batch } from "@preact/signals";
import type { EntryRow } from "../../../../api/schema";
import type { PanelProps } from "../selection";
import { indexAt } from "./history";

/** Shows a file as a tool call left it, and seeks if the file differs at the playhead. */
export function openEdit({ playback, selection }: PanelProps, call: EntryRow, path: string): void {
  const files = playback.hour.peek().overview.peek()?.files ?? [];
  const versions = files.filter((version) => version.path === path);
  const made = versions.findLast(({ entry }) => entry === call.id);
  const t = made?.t ?? call.end ?? call.t;
  batch(() => {
    playback.pause();
    if (indexAt(versions, playback.time.peek()) !== indexAt(versions, t)) void playback.seek(t);
    selection.showFile(path);
    // An edit of text that is unknown makes no version, and shows only in the last snapshot.
    selection.showsFileEnd.value = !made && versions.at(-1)?.origin === "snapshot";
  });
}
