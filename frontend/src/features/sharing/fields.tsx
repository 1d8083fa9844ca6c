import "./fields.css";
import { Copy, Download, type LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { useCopy } from "../../ui/content/copy";

interface Control<T> {
  label: string;
  value: T;
  onChange(value: T): void;
}

export function Field({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    <fieldset class="share-field">
      <legend>{label}</legend>
      <div>{children}</div>
    </fieldset>
  );
}

/** A row of radio buttons. `options` has a label for each value. */
export function Segments<T extends string>(
  props: Control<NoInfer<T>> & { options: Record<T, string> },
) {
  const { label, value, options, onChange } = props;
  const group = useId();
  return (
    <Field label={label}>
      <div class="share-segments">
        {(Object.keys(options) as T[]).map((option) => (
          <label key={option}>
            <input
              type="radio"
              name={group}
              checked={option === value}
              onChange={() => onChange(option)}
            />
            {options[option]}
          </label>
        ))}
      </div>
    </Field>
  );
}

export function Checkbox({ label, value, onChange }: Control<boolean>) {
  return (
    <label class="checkbox">
      <input type="checkbox" checked={value} onChange={() => onChange(!value)} />
      {label}
    </label>
  );
}

/** Read-only text with a Copy button. `what` completes "Copy …". */
export function Copyable({ what, text, main }: { what: string; text: string; main?: boolean }) {
  const [outcome, copy] = useCopy();
  const { icon: Icon, label } = outcome ?? { icon: Copy, label: `Copy ${what}` };
  return (
    <div class="share-copyable">
      <input
        readOnly
        aria-label={`The ${what}`}
        value={text}
        onFocus={(event) => event.currentTarget.select()}
      />
      <button
        type="button"
        class={`button ${main ? "primary" : ""}`}
        autofocus={main}
        onClick={() => copy(text)}
      >
        <Icon size={14} />
        <span aria-live="polite">{label}</span>
      </button>
    </div>
  );
}

export function DownloadLink({ href, children }: { href: string; children: string }) {
  return (
    <a class="button" href={href} download>
      <Download size={14} />
      {children}
    </a>
  );
}

interface CardProps {
  icon: LucideIcon;
  title: string;
  text: string;
  children?: ComponentChildren;
}

/** An icon, a title and a text, with optional controls beside them. */
export function InfoCard({ icon: Icon, title, text, children }: CardProps) {
  return (
    <div class="share-card">
      <Icon size={18} />
      <p>
        <strong>{title}</strong>
        {text}
      </p>
      {children}
    </div>
  );
}
