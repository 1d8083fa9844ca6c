import "./highlight-caption.css";
import { useComputed } from "@preact/signals";
import { SkipBack, SkipForward, X } from "lucide-preact";
import { createPortal } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { IconButton } from "../../../../ui/icon-button";
import type { PanelProps } from "../selection";
import { playHighlights } from "./play-highlights";

interface Props extends PanelProps {
  /** The scene's element. Where it is not on the page, the caption stays where it is mounted. */
  scene: HTMLElement;
}

/** Plays the highlights when asked to, and says over the scene which one this is. */
export function HighlightCaption({ playback, selection, scene }: Props) {
  useLayoutEffect(() => playHighlights(playback, selection), [playback, selection]);
  const highlights = playback.hour.value.explanation.value?.highlights ?? [];
  const index = selection.highlight.value;
  const progress = useComputed(() => `--now: ${playback.time.value.toFixed(1)}`);
  if (index === null) return null;

  const go = (to: number | null) => () => {
    selection.highlight.value = to;
  };
  const caption = (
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
  return scene.isConnected ? createPortal(caption, scene.parentElement as HTMLElement) : caption;
}
