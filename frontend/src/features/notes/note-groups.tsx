import "./notes-page.css";
import { useState } from "preact/hooks";
import type { NoteGroup } from "../../api/schema";
import { showControlCharacters } from "../../ui/control-characters";
import { NoteCard } from "./note-card";
import { NoteEditDialog } from "./note-dialogs";
import type { NoteEdit } from "./shown-note";

/** The notes on a run's Notes page, under their hours. */
export function NoteGroups({ groups }: { groups: NoteGroup[] }) {
  const [edit, setEdit] = useState<NoteEdit>();
  return (
    <>
      {groups.map(({ label, title, url, notes }) => (
        <section key={url} class="section-card">
          <header>
            <h2>
              <a href={url}>{showControlCharacters(title ? `${label}: ${title}` : label)}</a>
            </h2>
          </header>
          {notes.map((note) => (
            <NoteCard key={note.id} note={note} onEdit={setEdit} />
          ))}
        </section>
      ))}
      {/* The server counts the tags on this page, so a change loads it again. */}
      {edit && (
        <NoteEditDialog
          {...edit}
          onChange={() => location.reload()}
          onClose={() => setEdit(undefined)}
        />
      )}
    </>
  );
}
