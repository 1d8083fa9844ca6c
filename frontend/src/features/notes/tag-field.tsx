import "./notes.css";
import { useLoadable } from "../../ui/async";
import { listTags } from "./api";

const MOST_OFFERED = 12;

export function parseTags(typed: string): string[] {
  return [...new Set(typed.split(",").map((tag) => tag.trim()))].filter(Boolean);
}

interface Props {
  /** The run whose tags are offered. */
  run: string;
  value: string;
  required?: boolean;
  onChange(value: string): void;
}

export function TagField({ run, value, required, onChange }: Props) {
  const offered = useLoadable(() => listTags(run), [run]).value?.slice(0, MOST_OFFERED) ?? [];
  const chosen = parseTags(value);
  const toggle = (tag: string) =>
    onChange(
      (chosen.includes(tag) ? chosen.filter((t) => t !== tag) : [...chosen, tag]).join(", "),
    );

  return (
    <>
      <label>
        Tags
        <input
          value={value}
          required={required}
          placeholder="Separated by commas"
          autocomplete="off"
          autocapitalize="none"
          onInput={(event) => onChange(event.currentTarget.value)}
        />
      </label>
      {offered.length > 0 && (
        <fieldset class="note-tags" aria-label="Tags in this run">
          {offered.map((tag) => (
            <button
              key={tag}
              type="button"
              class="chip note-tag"
              aria-pressed={chosen.includes(tag)}
              onClick={() => toggle(tag)}
            >
              {tag}
            </button>
          ))}
        </fieldset>
      )}
    </>
  );
}
