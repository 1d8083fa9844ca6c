import "./form-dialog.css";
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { useAction } from "./async";
import { ErrorNotice } from "./error-notice";

interface DialogProps {
  title: string;
  class?: string;
  children(close: () => void): ComponentChildren;
  onKeyDown?(event: KeyboardEvent): void;
  onClose(): void;
}

/** Open while it is rendered. */
export function Dialog({ title, class: extra = "", children, onKeyDown, onClose }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  // The dialog's own close event comes late, and could close the next dialog.
  const close = () => {
    dialog.current?.close();
    onClose();
  };
  useLayoutEffect(() => dialog.current?.showModal(), []);

  return (
    <dialog
      ref={dialog}
      class={`form-dialog ${extra}`}
      aria-labelledby={heading}
      onCancel={close}
      onKeyDown={onKeyDown}
    >
      <h2 id={heading}>{title}</h2>
      {children(close)}
    </dialog>
  );
}

interface FormProps {
  action: string;
  danger?: boolean;
  disabled?: boolean;
  otherButtons?: ComponentChildren;
  children: ComponentChildren;
  onConfirm(fields: FormData): Promise<unknown>;
}

/** If `onConfirm` fails, it says why. */
export function DialogForm(props: FormProps & { onCancel(): void }) {
  const { action, danger, disabled, otherButtons, children, onConfirm, onCancel } = props;
  const form = useRef<HTMLFormElement>(null);
  const { busy, error, onSubmit } = useAction();
  const confirm = () => onConfirm(new FormData(form.current as HTMLFormElement));
  return (
    <form ref={form} onSubmit={onSubmit(confirm)}>
      {children}
      <ErrorNotice>{error}</ErrorNotice>
      <footer>
        <button type="button" class="button" onClick={onCancel}>
          Cancel
        </button>
        {otherButtons}
        <button
          type="submit"
          class={`button ${danger ? "danger" : "primary"}`}
          aria-busy={busy}
          disabled={disabled}
        >
          {action}
        </button>
      </footer>
    </form>
  );
}

/** A dialog with one form. It closes once `onConfirm` has succeeded. */
export function FormDialog(props: FormProps & Pick<DialogProps, "title" | "onClose">) {
  const { title, onClose, onConfirm, ...form } = props;
  return (
    <Dialog title={title} onClose={onClose}>
      {(close) => (
        <DialogForm
          {...form}
          onConfirm={(fields) => onConfirm(fields).then(close)}
          onCancel={close}
        />
      )}
    </Dialog>
  );
}
