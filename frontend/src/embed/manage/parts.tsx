import "./manage.css";
import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { formatClock } from "../../ui/format";
import type { Clip } from "./api";

export function Thumbnail({ clip }: { clip: Clip & { open?: boolean } }) {
  return (
    <span class="thumbnail">
      {clip.open !== false && <img src={clip.poster_url} alt="" loading="lazy" />}
      <span>{formatClock(Math.max(Math.round(clip.end - clip.start), 1))}</span>
    </span>
  );
}

export function whereFrom({ agent, hour, start }: Clip): string {
  return `${agent}, hour ${hour}, from ${formatClock(start)}`;
}

interface FormProps {
  class: string;
  /** The submit button's text. */
  verb: string;
  danger?: boolean;
  onSubmit(fields: FormData): Promise<unknown>;
  onCancel(): void;
  children: ComponentChildren;
}

/** A form that waits for the server, and shows why it refused. */
export function Form({ verb, danger, onSubmit, onCancel, children, ...form }: FormProps) {
  const busy = useSignal(false);
  const error = useSignal("");

  async function submit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    busy.value = true;
    try {
      await onSubmit(new FormData(event.currentTarget as HTMLFormElement));
    } catch (refusal) {
      error.value = (refusal as Error).message;
    }
    busy.value = false;
  }

  return (
    <form {...form} onSubmit={submit}>
      {children}
      <footer class="manage-actions">
        <p role="alert">{error}</p>
        <button type="button" class="button" onClick={onCancel}>
          Cancel
        </button>
        <button type="submit" class={`button primary ${danger ? "danger" : ""}`} disabled={busy}>
          {verb}
        </button>
      </footer>
    </form>
  );
}

/** Open for as long as it is rendered. */
export function FormDialog({
  title,
  children,
  ...form
}: Omit<FormProps, "class"> & { title: string }) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} class="manage-dialog" aria-label={title} onClose={form.onCancel}>
      <Form {...form} class="manage-form" onCancel={() => dialog.current?.close()}>
        <h2>{title}</h2>
        {children}
      </Form>
    </dialog>
  );
}
