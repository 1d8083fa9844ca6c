import "../../ui/form-dialog.css";
import { useId, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { NoteItem } from "../../api/schema";
import { pageUrl } from "../../api/urls";
import { useAction } from "../../ui/async";
import { ErrorNotice } from "../../ui/error-notice";
import { formatCount } from "../../ui/format";
import { tagPlaces } from "./api";
import { placeOf, type Taggable } from "./places";
import { parseTags, TagField } from "./tag-field";
import { type Step, TagSteps } from "./tag-steps";

interface Props {
  items: Taggable[];
  onClose(): void;
}

/** Asks for tags, and then gives them to every item, or steps through the items. */
export function TagDialog({ items, onClose }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  const steps = useMemo(() => items.flatMap(stepOf), [items]);
  const [typed, setTyped] = useState("");
  const [stepping, setStepping] = useState(false);
  const [tagged, setTagged] = useState<NoteItem[]>();
  const { busy, error, onSubmit } = useAction();
  const tags = parseTags(typed);
  const places = steps.map(({ place }) => place);
  const close = () => {
    dialog.current?.close();
    onClose();
  };
  useLayoutEffect(() => dialog.current?.showModal(), []);

  return (
    // The list behind this dialog has keys of its own.
    <dialog
      ref={dialog}
      class="form-dialog tag-dialog"
      aria-labelledby={heading}
      onCancel={close}
      onKeyDown={(event) => event.stopPropagation()}
    >
      <h2 id={heading}>Tag {formatCount(steps.length, "result")}</h2>
      {tagged ? (
        <Tagged notes={tagged} tag={tags[0]} onClose={close} />
      ) : stepping ? (
        <TagSteps steps={steps} tags={tags} onClose={close} />
      ) : (
        <form onSubmit={onSubmit(() => tagPlaces(places, tags).then(setTagged))}>
          {places[0] && <TagField run={places[0].run} value={typed} onChange={setTyped} />}
          <p>Give these tags to all, or go through the results and choose for each.</p>
          <ErrorNotice>{error}</ErrorNotice>
          <footer>
            <button type="button" class="button" onClick={close}>
              Cancel
            </button>
            <button
              type="button"
              class="button"
              disabled={tags.length === 0}
              onClick={() => setStepping(true)}
            >
              One by one
            </button>
            <button
              type="submit"
              class="button primary"
              disabled={tags.length === 0}
              aria-busy={busy}
            >
              Tag all
            </button>
          </footer>
        </form>
      )}
    </dialog>
  );
}

function stepOf(item: Taggable): Step[] {
  const place = placeOf(item.url);
  return place ? [{ ...item, place }] : [];
}

function Tagged({ notes, tag, onClose }: { notes: NoteItem[]; tag: string; onClose(): void }) {
  const done = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => done.current?.focus(), []);
  const count = new Set(notes.map(({ id }) => id)).size;
  return (
    <div class="tag-dialog-body">
      <p role="status">
        Tagged {formatCount(count, "place")}.
        {count < notes.length && " Results in the same place share one note."}
      </p>
      <ul>
        {[...new Set(notes.map(({ run }) => run))].map((run) => (
          <li key={run}>
            <a href={pageUrl("notes", { run }, { tag })}>See the notes of {run}</a>
          </li>
        ))}
      </ul>
      <footer>
        <button ref={done} type="button" class="button primary" onClick={onClose}>
          Done
        </button>
      </footer>
    </div>
  );
}
