import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { NoteItem } from "../../api/schema";
import { pageUrl } from "../../api/urls";
import { Dialog, DialogForm } from "../../ui/form-dialog";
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
  const steps = useMemo(() => items.flatMap(stepOf), [items]);
  const [typed, setTyped] = useState("");
  const [stepping, setStepping] = useState(false);
  const [tagged, setTagged] = useState<NoteItem[]>();
  const tags = parseTags(typed);
  const places = steps.map(({ place }) => place);
  const disabled = tags.length === 0;

  function content(close: () => void) {
    if (tagged) return <Tagged notes={tagged} tag={tags[0]} onClose={close} />;
    if (stepping) return <TagSteps steps={steps} tags={tags} onClose={close} />;
    return (
      <DialogForm
        action="Tag all"
        disabled={disabled}
        otherButtons={
          <button
            type="button"
            class="button"
            disabled={disabled}
            onClick={() => setStepping(true)}
          >
            One by one
          </button>
        }
        onConfirm={() => tagPlaces(places, tags).then(setTagged)}
        onCancel={close}
      >
        {places[0] && <TagField run={places[0].run} value={typed} onChange={setTyped} />}
        <p>Give these tags to all, or go through the results and choose for each.</p>
      </DialogForm>
    );
  }

  return (
    // The list behind this dialog has keys of its own.
    <Dialog
      title={`Tag ${formatCount(steps.length, "result")}`}
      class="tag-dialog"
      onKeyDown={(event) => event.stopPropagation()}
      onClose={onClose}
    >
      {content}
    </Dialog>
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
