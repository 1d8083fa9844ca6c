import "./tabs.css";
import type { LucideIcon } from "lucide-preact";

interface Props<T extends string> {
  label: string;
  names: readonly T[];
  current: T;
  labels: Record<T, { icon: LucideIcon; title?: string }>;
  onPick(name: T): void;
}

/** A row of tabs. Each has the id `NAME-tab`, and takes the focus when the arrows reach it. */
export function Tabs<T extends string>({ label, names, current, labels, onPick }: Props<T>) {
  function onKeyDown(event: KeyboardEvent): void {
    const here = names.indexOf(current);
    const place = { ArrowLeft: here - 1, ArrowRight: here + 1, Home: 0, End: -1 }[event.key];
    if (place === undefined) return;
    event.preventDefault();
    const next = names[(place + names.length) % names.length];
    onPick(next);
    document.getElementById(`${next}-tab`)?.focus();
  }

  return (
    <div class="tabs" role="tablist" aria-label={label} onKeyDown={onKeyDown}>
      {names.map((name) => {
        const { icon: Icon, title = name } = labels[name];
        return (
          <button
            key={name}
            id={`${name}-tab`}
            type="button"
            role="tab"
            aria-selected={name === current}
            tabIndex={name === current ? 0 : -1}
            onClick={() => onPick(name)}
          >
            <Icon size={14} />
            {title}
          </button>
        );
      })}
    </div>
  );
}
