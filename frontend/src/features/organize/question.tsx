import "./question.css";
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { useAttempt } from "../../ui/async";
import { Problem } from "../../ui/problem";

interface Props {
  title: string;
  /** The label of the button that goes ahead. */
  action: string;
  danger?: boolean;
  children: ComponentChildren;
  onConfirm(): Promise<void>;
  onClose(): void;
}

/** A dialog that opens as it is drawn. If going ahead fails, it stays open and says why. */
export function Question({ title, action, danger, children, onConfirm, onClose }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  const { busy, error, onSubmit } = useAttempt();
  // The dialog's own close event comes late, and could close the next question.
  const close = () => {
    dialog.current?.close();
    onClose();
  };
  useLayoutEffect(() => dialog.current?.showModal(), []);

  return (
    <dialog ref={dialog} class="question-dialog" aria-labelledby={heading} onCancel={close}>
      <form onSubmit={onSubmit(() => onConfirm().then(close))}>
        <h2 id={heading}>{title}</h2>
        {children}
        <Problem>{error}</Problem>
        <footer>
          <button type="button" class="button" onClick={close}>
            Cancel
          </button>
          <button type="submit" class={`button ${danger ? "danger" : "primary"}`} aria-busy={busy}>
            {action}
          </button>
        </footer>
      </form>
    </dialog>
  );
}
