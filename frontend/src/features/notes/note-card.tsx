import "./notes.css";
import { Pencil, Scissors, Trash2 } from "lucide-preact";
import { useState } from "preact/hooks";
import type { NoteItem } from "../../api/schema";
import { onThisOrigin, pageUrl } from "../../api/urls";
import { useAction } from "../../ui/async";
import { showControlCharacters } from "../../ui/control-characters";
import { ErrorNotice } from "../../ui/error-notice";
import { formatClock } from "../../ui/format";
import { IconButton } from "../../ui/icon-button";
import { clipNote } from "./api";
import { isStored, type NoteEdit, type ShownNote } from "./shown-note";

interface Props {
  note: ShownNote;
  /** Goes to the note without a page load. */
  onOpen?(): void;
  onEdit(edit: NoteEdit): void;
}

export function NoteCard({ note, onOpen, onEdit }: Props) {
  const stored = isStored(note) ? note : undefined;
  const TagElement = stored ? "a" : "span";
  return (
    <div class="note">
      <div class="note-head">
        {onOpen ? (
          <button type="button" class="note-place" onClick={onOpen}>
            {describePlace(note)}
          </button>
        ) : (
          <a class="note-place" href={stored?.url}>
            {describePlace(note)}
          </a>
        )}
        <span class="note-author">{showControlCharacters(describeAuthor(note))}</span>
        {note.model_labelled && <span class="chip">Model-labelled</span>}
        {stored?.may_share && <span class="chip">{stored.shared ? "Shared" : "Not shared"}</span>}
        {stored && <Actions note={stored} onEdit={onEdit} />}
      </div>
      {note.text && (
        <p class="note-text" dir="auto">
          {showControlCharacters(note.text)}
        </p>
      )}
      {note.tags.length > 0 && (
        <p class="note-tags">
          {note.tags.map((tag) => (
            <TagElement
              key={tag}
              class="chip note-tag"
              href={stored && pageUrl("notes", stored, { tag })}
            >
              {showControlCharacters(tag)}
            </TagElement>
          ))}
        </p>
      )}
    </div>
  );
}

function Actions({ note, onEdit }: { note: NoteItem } & Pick<Props, "onEdit">) {
  const clipping = useAction();
  const [clipUrl, setClipUrl] = useState("");
  const makeClip = async () => setClipUrl(onThisOrigin((await clipNote(note)).url));
  return (
    <>
      <span class="note-actions">
        <span role="status">{clipUrl && <a href={clipUrl}>Open the clip</a>}</span>
        {note.may_clip && !clipUrl && (
          <IconButton
            icon={Scissors}
            label="Make a clip, titled by this note"
            onClick={() => clipping.run(makeClip)}
          />
        )}
        {note.may_edit && (
          <IconButton
            icon={Pencil}
            label="Edit the note"
            onClick={() => onEdit({ action: "edit", note })}
          />
        )}
        {note.may_delete && (
          <IconButton
            icon={Trash2}
            label="Delete the note"
            onClick={() => onEdit({ action: "delete", note })}
          />
        )}
      </span>
      <ErrorNotice>{clipping.error}</ErrorNotice>
    </>
  );
}

export function describePlace({
  t = null,
  end = null,
  file = null,
  line = null,
}: Partial<Pick<NoteItem, "t" | "end" | "file" | "line">>): string {
  if (t === null) return "Whole hour";
  const time = end === null ? formatClock(t) : `${formatClock(t)} – ${formatClock(end)}`;
  if (file === null) return time;
  return `${time} · ${showControlCharacters(file)}${line === null ? "" : `:${line}`}`;
}

function describeAuthor({ author, model }: ShownNote): string {
  return model === null || model === author ? author : `${model}, for ${author}`;
}
