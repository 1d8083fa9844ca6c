import { useState } from "preact/hooks";
import { MAX_NOTE_LENGTH } from "../../api/constants";
import type { NoteItem } from "../../api/schema";
import { parseTags, TagField } from "./tag-field";

type Draft = Pick<NoteItem, "text" | "tags" | "shared">;

const BLANK: Draft = { text: "", tags: [], shared: false };

/** What is being typed into `NoteFields`, and the note that it makes. */
export function useDraft(note = BLANK) {
  const [text, setText] = useState(note.text);
  const [tags, setTags] = useState(note.tags.join(", "));
  const [shared, setShared] = useState(note.shared);
  const content: Draft = { text, tags: parseTags(tags), shared };
  return { content, tags, setText, setTags, setShared };
}

interface Props {
  run: string;
  draft: ReturnType<typeof useDraft>;
  /** False on a personal server, which has nobody to share with. */
  mayShare: boolean;
}

export function NoteFields({ run, draft, mayShare }: Props) {
  return (
    <>
      <label>
        Note
        <textarea
          autofocus
          rows={3}
          value={draft.content.text}
          maxLength={MAX_NOTE_LENGTH}
          placeholder="Enter saves. Shift+Enter starts a new line."
          onInput={(event) => draft.setText(event.currentTarget.value)}
          onKeyDown={saveOnEnter}
        />
      </label>
      <TagField run={run} value={draft.tags} onChange={draft.setTags} />
      {mayShare && (
        <label class="checkbox note-share">
          <input
            type="checkbox"
            checked={draft.content.shared}
            onChange={(event) => draft.setShared(event.currentTarget.checked)}
          />
          Share with everyone who can see this run
        </label>
      )}
    </>
  );
}

function saveOnEnter(event: KeyboardEvent): void {
  // Enter also confirms a word in a Japanese or Chinese input method.
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  (event.currentTarget as HTMLTextAreaElement).form?.requestSubmit();
}
