/** Loads the open hour's notes from the server, and shows the dialogs that change them. */

import "./note-writer.css";
import { batch } from "@preact/signals";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { allItems, api } from "../../../../api/client";
import { useLoadable } from "../../../../ui/async";
import { Choice } from "../../../../ui/content/controls";
import { FormDialog } from "../../../../ui/form-dialog";
import { NoteEditDialog } from "../../../notes/note-dialogs";
import { NoteFields, useDraft } from "../../../notes/note-fields";
import { TitleDialog } from "../../../notes/title-dialog";
import type { PanelProps } from "../selection";
import { noteTargets } from "./note-targets";

const NOTES_ROUTE = "/api/v1/runs/{run}/{agent}/{hour}/notes";
const TITLE_ROUTE = "/api/v1/runs/{run}/{agent}/{hour}/title";

interface DialogProps extends PanelProps {
  params: { path: { run: string; agent: string; hour: number } };
  onChange(): void;
  onClose(): void;
}

export function NoteWriter({ playback, selection }: PanelProps) {
  const { items, title, dialog, may } = selection.notes;
  const { run, agent, hour } = playback.hour.value.manifest;
  const params = { path: { run: run.name, agent: agent.name, hour } };
  const [changes, setChanges] = useState(0);
  useLoadable(
    async (signal) => {
      const [notes, titled] = await Promise.all([
        api("get", NOTES_ROUTE, { params }).then(allItems),
        api("get", TITLE_ROUTE, { params }),
      ]);
      signal.throwIfAborted();
      batch(() => {
        items.value = notes;
        title.value = titled.title;
      });
    },
    [playback.hour.value, changes],
  );
  useLayoutEffect(() => {
    // Otherwise the next hour could open behind the dialog.
    if (dialog.value) playback.pause();
  }, [dialog.value]);

  const props: DialogProps = {
    ...{ playback, selection, params },
    onChange: () => setChanges((count) => count + 1),
    onClose: () => {
      dialog.value = null;
    },
  };
  if (dialog.value === "new") return <NewNoteDialog {...props} />;
  if (dialog.value === "title") {
    return <TitleDialog path={params.path} title={title.value} isShared={may.share} {...props} />;
  }
  return dialog.value && <NoteEditDialog {...dialog.value} {...props} />;
}

function NewNoteDialog({ playback, selection, params, onChange, onClose }: DialogProps) {
  const { dialog, may } = selection.notes;
  const targets = useMemo(() => noteTargets(playback, selection), []);
  const [target, setTarget] = useState(targets.findLast(({ isLikely }) => isLikely) ?? targets[0]);
  const draft = useDraft();
  const save = () =>
    api("post", NOTES_ROUTE, { params, body: { ...target.place, ...draft.content } });

  return (
    <FormDialog
      title="Add a note"
      action="Save"
      onConfirm={() => save().then(onChange)}
      onClose={onClose}
    >
      <fieldset class="note-target" aria-label="What the note is on">
        <Choice
          options={targets.map(({ name }) => name)}
          chosen={target.name}
          onChoose={(chosen) => setTarget(targets.find(({ name }) => name === chosen) ?? target)}
        />
        {may.title && (
          <button
            type="button"
            class="text-button"
            onClick={() => {
              dialog.value = "title";
            }}
          >
            Title this hour
          </button>
        )}
        <p>{target.detail}</p>
      </fieldset>
      <NoteFields run={params.path.run} draft={draft} mayShare={may.share} />
    </FormDialog>
  );
}
