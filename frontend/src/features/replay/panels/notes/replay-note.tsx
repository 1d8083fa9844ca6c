import { batch } from "@preact/signals";
import { NoteCard } from "../../../notes/note-card";
import type { ShownNote } from "../../../notes/shown-note";
import type { PanelProps } from "../selection";

/** A note in a side panel. Its time leads to what it is on. */
export function ReplayNote({ playback, selection, note }: PanelProps & { note: ShownNote }) {
  function open(): void {
    const { t, end, entry, file, line } = note;
    playback.pause();
    void playback.seek(t ?? 0);
    batch(() => {
      if (t !== null && end !== null) playback.loop.value = [t, end];
      if (entry !== null) selection.showEntry(entry);
      if (file !== null) selection.showFile(file, line);
    });
  }

  return (
    <NoteCard
      note={note}
      onOpen={open}
      onEdit={(edit) => {
        selection.notes.dialog.value = edit;
      }}
    />
  );
}
