import { FormDialog } from "../../ui/form-dialog";
import { changeNote, deleteNote } from "./api";
import { NoteFields, useDraft } from "./note-fields";
import type { NoteEdit } from "./shown-note";

interface Props extends NoteEdit {
  onChange(): void;
  onClose(): void;
}

export function NoteEditDialog({ action, note, onChange, onClose }: Props) {
  const draft = useDraft(note);
  return action === "edit" ? (
    <FormDialog
      title="Edit the note"
      action="Save"
      onConfirm={() => changeNote(note, draft.content).then(onChange)}
      onClose={onClose}
    >
      <NoteFields run={note.run} draft={draft} mayShare={note.may_share} />
    </FormDialog>
  ) : (
    <FormDialog
      title="Delete this note?"
      action="Delete for good"
      danger
      onConfirm={() => deleteNote(note).then(onChange)}
      onClose={onClose}
    >
      <p class="note-text">{note.text || note.tags.join(", ")}</p>
    </FormDialog>
  );
}
