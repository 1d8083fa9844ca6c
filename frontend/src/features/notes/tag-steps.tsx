import { useSignal } from "@preact/signals";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { LibraryPlace } from "../../api/schema";
import { onThisOrigin } from "../../api/urls";
import { clamp } from "../../ui/clamp";
import { showControlCharacters } from "../../ui/control-characters";
import { ErrorNotice } from "../../ui/error-notice";
import { PlaceTags } from "./place-tags";
import type { Taggable } from "./places";

const MOVES: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, k: -1, j: 1 };
const TAG_KEYS = [..."123456789"];

export interface Step extends Taggable {
  place: LibraryPlace;
}

interface Props {
  steps: Step[];
  tags: string[];
  onClose(): void;
}

/** Shows one result at a time. A digit gives it that tag, or takes the tag away. */
export function TagSteps({ steps, tags, onClose }: Props) {
  const index = useSignal(0);
  const saved = useMemo(() => new PlaceTags(new Set(steps.map(({ place }) => place.run))), [steps]);
  const text = useRef<HTMLElement>(null);
  useLayoutEffect(() => text.current?.focus(), []);
  const move = (by: number) => {
    index.value = clamp(index.value + by, 0, steps.length - 1);
  };

  function onKeyDown(event: KeyboardEvent): void {
    const tag = tags[TAG_KEYS.indexOf(event.key)];
    if (event.ctrlKey || event.metaKey || event.altKey || !(tag || MOVES[event.key])) return;
    event.preventDefault();
    if (tag) saved.toggle(steps[index.value].place, tag);
    else move(MOVES[event.key]);
  }

  const { place, url, snippet } = steps[index.value];
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: each key has a button inside that does the same.
    <div class="tag-dialog-body" onKeyDown={onKeyDown}>
      <p aria-live="polite">
        {index.value + 1} of {steps.length} ·{" "}
        <a href={onThisOrigin(url)} target="_blank" rel="noreferrer">
          {place.agent}, hour {place.hour}
        </a>
      </p>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it. */}
      <section ref={text} class="tag-step note-text" aria-label="Result" tabIndex={0}>
        {showControlCharacters(snippet)}
      </section>
      <fieldset class="note-tags" aria-label="Its tags">
        {tags.map((tag, number) => (
          <button
            key={tag}
            type="button"
            class="button"
            aria-pressed={saved.has(place, tag)}
            onClick={() => saved.toggle(place, tag)}
          >
            {TAG_KEYS[number] && <kbd>{TAG_KEYS[number]}</kbd>} {tag}
          </button>
        ))}
      </fieldset>
      <p>Press a tag’s number to give it or take it away. ← and → move. Each change is saved.</p>
      <ErrorNotice>{saved.error.value}</ErrorNotice>
      <footer>
        <button type="button" class="button" onClick={() => move(-1)}>
          Previous
        </button>
        <button type="button" class="button" onClick={() => move(1)}>
          Next
        </button>
        <button type="button" class="button primary" onClick={onClose}>
          Done
        </button>
      </footer>
    </div>
  );
}
