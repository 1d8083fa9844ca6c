import { useSignal } from "@preact/signals";
import { Pencil, Trash2 } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { MAX_TITLE_LENGTH } from "../../api/constants";
import type { RunLink } from "../../api/schema";
import { pageUrl } from "../../api/urls";
import { useAction } from "../../ui/async";
import { ErrorNotice } from "../../ui/error-notice";
import type { Uploads } from "./uploads";

type Mode = "showing" | "renaming" | "deleting";

interface Props {
  run: RunLink;
  /** Whether the upload only added to the run, so that deleting it would undo far more. */
  added: boolean;
  uploads: Uploads;
}

/** A link to a run, replaced by a form while the run is renamed or deleted. */
export function RunBar({ run, added, uploads }: Props) {
  const mode = useSignal<Mode>("showing");
  const form = useRef<HTMLFormElement>(null);
  const used = useRef(false);
  const enter = (next: Mode) => () => {
    used.current = true;
    mode.value = next;
  };
  const leave = enter("showing");

  // The control that had the focus has just gone.
  useLayoutEffect(() => {
    const first = used.current && form.current?.querySelector<HTMLElement>("input, button");
    if (first) first.focus();
    if (first instanceof HTMLInputElement) first.select();
  }, [mode.value]);

  const { busy, error, onSubmit } = useAction();
  const submit = onSubmit(async () => {
    const title = form.current?.querySelector("input")?.value;
    await (title === undefined ? uploads.deleteRun(run) : uploads.renameRun(run, title));
    leave();
  });

  return (
    <form
      ref={form}
      class="run-bar"
      onSubmit={submit}
      onKeyDown={(event) => event.key === "Escape" && leave()}
    >
      {mode.value === "showing" && (
        <>
          <p>
            <a href={run.url}>{run.title}</a>
          </p>
          <button type="button" class="button" onClick={enter("renaming")}>
            <Pencil size={13} /> Rename
          </button>
          {!added && (
            <button type="button" class="button" onClick={enter("deleting")}>
              <Trash2 size={13} /> Delete
            </button>
          )}
          <a class="button" href={pageUrl("organize", null, { run: run.name })}>
            Move or delete hours
          </a>
        </>
      )}
      {mode.value === "renaming" && (
        <>
          <input
            aria-label="Title"
            defaultValue={run.title}
            maxLength={MAX_TITLE_LENGTH}
            required
          />
          <button type="button" class="button" onClick={leave}>
            Cancel
          </button>
          <button type="submit" class="button primary" aria-busy={busy}>
            Save
          </button>
        </>
      )}
      {mode.value === "deleting" && (
        <>
          <p class="confirmation">
            Delete <strong>{run.title}</strong> with all its hours, notes and clips? This cannot be
            undone.
          </p>
          <button type="button" class="button" onClick={leave}>
            Keep it
          </button>
          <button type="submit" class="button danger" aria-busy={busy}>
            Delete the run
          </button>
        </>
      )}
      {mode.value !== "showing" && <ErrorNotice>{error}</ErrorNotice>}
    </form>
  );
}
