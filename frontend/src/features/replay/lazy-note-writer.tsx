import { useLoadable } from "../../ui/async";
import type { Viewer } from "./viewer";

/** Loads `NoteWriter`, and so the hour's notes, after the first frame. */
export function LazyNoteWriter({ viewer: { playback, selection, presented } }: { viewer: Viewer }) {
  const code = useLoadable(() => presented.then(() => import("./panels/notes/note-writer")), []);
  return code.value && <code.value.NoteWriter playback={playback} selection={selection} />;
}
