import "./form-dialog.css";
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { useAction } from "./async";
import { ErrorNotice } from "./error-notice";

interface Props {
  title: string;
  action: string;
  danger?: boolean;
  disabled?: boolean;
  children: ComponentChildren;
  onConfirm(fields: FormData): Promise<unknown>;
  onClose(): void;
}

/** Open while it is rendered. If `onConfirm` fails, it stays open and says why. */
export function FormDialog(props: Props) {
  const { title, action, danger, disabled, children, onConfirm, onClose } = props;
  const dialog = useRef<HTMLDialogElement>(null);
  const form = useRef<HTMLFormElement>(null);
  const heading = useId();
  const { busy, error, onSubmit } = useAction();
  // The dialog's own close event comes late, and could close the next dialog.
  const close = () => {
    dialog.current?.close();
    onClose();
  };
  useLayoutEffect(() => dialog.current?.showModal(), []);

  return (
    <dialog ref={dialog} class="form-dialog" aria-labelledby={heading} onCancel={close}>
      <form
        ref={form}
        onSubmit={onSubmit(() =>
          onConfirm(new FormData(form.current as HTMLFormElement)).then(close),
        )}
      >
        <h2 id={heading}>{title}</h2>
        {children}
        <ErrorNotice>{error}</ErrorNotice>
        <footer>
          <button type="button" class="button" onClick={close}>
            Cancel
          </button>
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
    </dialog>
  );
}
