import { ChevronRight, Copy } from "lucide-preact";
import { formatClock } from "../format";
import { IconButton } from "../icon-button";
import { useCopy } from "./copy";
import "./controls.css";
import { showControlCharacters } from "../control-characters";

/** Shows a loading placeholder, or the error and a Try again button. */
export function LoadingOrError({ on }: { on: { error?: string; retry(): void } }) {
  if (on.error === undefined) return <Loading />;
  return (
    <p class="load-failure" role="alert">
      This could not be loaded. {on.error}{" "}
      <button type="button" class="text-button" onClick={on.retry}>
        Try again
      </button>
    </p>
  );
}

export function Loading() {
  return (
    <div class="loading-lines" role="status" aria-label="Loading">
      <span />
      <span />
      <span />
    </div>
  );
}

export function CopyButton({ text, label }: { text: string; label: string }) {
  const [outcome, copy] = useCopy();
  return <IconButton icon={Copy} label={label} {...outcome} onClick={() => copy(text)} />;
}

export function TimeButton({ t, onSeek }: { t: number; onSeek: (t: number) => void }) {
  const clock = formatClock(t);
  const label = `Go to ${clock}`;
  return (
    <button
      type="button"
      class="time-button"
      aria-label={label}
      title={label}
      onClick={() => onSeek(t)}
    >
      {clock}
    </button>
  );
}

interface ChoiceProps<T> {
  options: readonly T[];
  chosen: T;
  onChoose: (option: T) => void;
}

/** A row of buttons that switch between views. */
export function Choice<T extends string>({ options, chosen, onChoose }: ChoiceProps<T>) {
  return (
    <span class="view-choice">
      {options.map((option) => (
        <button
          key={option}
          type="button"
          aria-pressed={option === chosen}
          onClick={() => onChoose(option)}
        >
          {option}
        </button>
      ))}
    </span>
  );
}

/** A path on one line. If it is too long, it loses its start rather than the file's name. */
export function Path({ path }: { path: string }) {
  const shown = showControlCharacters(path);
  return (
    <span class="clipped-path" title={shown}>
      <bdi>{shown}</bdi>
    </span>
  );
}

/** Turns down when its parent has `aria-expanded="true"`. */
export function Chevron() {
  return <ChevronRight class="fold-chevron" size={12} />;
}
