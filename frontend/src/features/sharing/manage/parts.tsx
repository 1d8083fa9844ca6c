import "./manage.css";
import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import type { ClipItem } from "../../../api/schema";
import { onThisOrigin } from "../../../api/urls";
import { useAction } from "../../../ui/async";
import { formatClock } from "../../../ui/format";

export function Thumbnail({ clip }: { clip: ClipItem & { open?: boolean } }) {
  return (
    <span class="thumbnail">
      {clip.open !== false && <img src={onThisOrigin(clip.poster_url)} alt="" loading="lazy" />}
      <span>{formatClock(Math.max(Math.round(clip.end - clip.start), 1))}</span>
    </span>
  );
}

export function whereFrom({ agent_title, hour, start }: ClipItem): string {
  return `${agent_title}, hour ${hour}, from ${formatClock(start)}`;
}

interface FormProps {
  class: string;
  /** The submit button's text. */
  verb: string;

  onSubmit(fields: FormData): Promise<unknown>;
  onCancel(): void;
  children: ComponentChildren;
}

/** A form that waits for the server, and shows why it refused. */
export function Form({ verb, onSubmit, onCancel, children, ...form }: FormProps) {
  const { busy, error, onSubmit: attempt } = useAction();
  const element = useRef<HTMLFormElement>(null);
  const submit = () => onSubmit(new FormData(element.current as HTMLFormElement));
  return (
    <form {...form} ref={element} onSubmit={attempt(submit)}>
      {children}
      <footer class="manage-actions">
        <p role="alert">{error}</p>
        <button type="button" class="button" onClick={onCancel}>
          Cancel
        </button>
        <button type="submit" class="button primary" aria-busy={busy}>
          {verb}
        </button>
      </footer>
    </form>
  );
}
