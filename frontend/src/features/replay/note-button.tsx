import { StickyNote } from "lucide-preact";
import { useLoadable } from "../../ui/async";
import { IconButton } from "../../ui/icon-button";
import type { Viewer } from "./viewer";

/** Opens the dialog for a new note. The notes and their code load after the first frame. */
export function NoteButton({ viewer: { playback, selection, presented } }: { viewer: Viewer }) {
  const { dialog, may } = selection.notes;
  const code = useLoadable(() => presented.then(() => import("./panels/notes/note-writer")), []);
  return (
    <>
      {may.add && (
        <IconButton
          icon={StickyNote}
          label="Add a note"
          shortcut="M"
          onClick={() => {
            dialog.value = "new";
          }}
        />
      )}
      {code.value && <code.value.NoteWriter playback={playback} selection={selection} />}
    </>
  );
}
