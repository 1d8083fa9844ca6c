import "./notes-panel.css";
import { Pencil, Plus } from "lucide-preact";
import { showControlCharacters } from "../../../../ui/control-characters";
import { IconButton } from "../../../../ui/icon-button";
import { keyOfNote } from "../../../notes/shown-note";
import type { PanelProps } from "../selection";
import { ReplayNote } from "./replay-note";

/** The hour's title and every note on it. */
export function NotesPanel({ playback, selection }: PanelProps) {
  const { items, title, dialog, may } = selection.notes;
  const show = (name: "new" | "title") => () => {
    dialog.value = name;
  };
  return (
    <div class="notes-panel">
      <header>
        <h2 dir="auto">
          {showControlCharacters(title.value) || `Hour ${playback.hour.value.manifest.hour}`}
        </h2>
        {may.title && <IconButton icon={Pencil} label="Title this hour" onClick={show("title")} />}
        {may.add && (
          <button type="button" class="button" onClick={show("new")}>
            <Plus size={14} /> Add a note
          </button>
        )}
      </header>
      {items.value.map((note, index) => (
        <ReplayNote key={keyOfNote(note, index)} {...{ playback, selection, note }} />
      ))}
    </div>
  );
}
