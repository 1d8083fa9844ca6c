import { batch } from "@preact/signals";
import type { EntryRow } from "../../../../api/schema";
import type { PanelProps } from "../selection";
import { indexAt } from "./history";

/** Shows a file as a tool call left it. The playhead moves unless the file is already so. */
export function openEdit({ player, selection }: PanelProps, call: EntryRow, path: string): void {
  const files = player.hour.peek().overview.peek()?.files ?? [];
  const versions = files.filter((version) => version.path === path);
  const made = versions.findLast(({ entry }) => entry === call.id);
  const t = made?.t ?? call.end ?? call.t;
  batch(() => {
    player.pause();
    if (indexAt(versions, player.time.peek()) !== indexAt(versions, t)) void player.seek(t);
    selection.showFile(path);
    // An edit of text that is unknown makes no version, and shows only in the last snapshot.
    selection.showsFileEnd.value = !made && versions.at(-1)?.origin === "snapshot";
  });
}
