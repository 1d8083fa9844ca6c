import "./highlight-caption.css";
import { useComputed } from "@preact/signals";
import { SkipBack, SkipForward, X } from "lucide-preact";
import { useLayoutEffect } from "preact/hooks";
import { IconButton } from "../../ui/icon-button";
import type { PanelProps } from "../selection";
import { playHighlights } from "./reel";

/** Plays the highlights when asked to, and says over the scene which one this is. */
export function HighlightCaption({ player, selection }: PanelProps) {
  useLayoutEffect(() => playHighlights(player, selection), [player, selection]);
  const highlights = player.hour.value.explanation.value?.highlights ?? [];
  const index = selection.highlight.value;
  const progress = useComputed(() => `--now: ${player.time.value.toFixed(1)}`);
  if (index === null) return null;

  const go = (to: number | null) => () => {
    selection.highlight.value = to;
  };
  return (
    <section class="highlight-caption" aria-label="Highlights">
      <p aria-live="polite">
        <small>
          Highlight {index + 1} of {highlights.length}
        </small>
        {highlights[index].text}
      </p>
      <IconButton
        icon={SkipBack}
        label="Previous highlight"
        disabled={index === 0}
        onClick={go(index - 1)}
      />
      <IconButton
        icon={SkipForward}
        label="Next highlight"
        disabled={index === highlights.length - 1}
        onClick={go(index + 1)}
      />
      <IconButton icon={X} label="Leave the highlights" shortcut="Esc" onClick={go(null)} />
      <div class="highlight-progress" style={progress}>
        {highlights.map(({ t, end }) => (
          <span key={t} style={{ "--start": `${t}`, "--length": `${end - t}` }} />
        ))}
      </div>
    </section>
  );
}
