import { useEffect, useRef, useState } from "preact/hooks";
import type { Manifest } from "../../../api/schema";
import type { Span } from "../../../playback/types";
import { ErrorNotice } from "../../../ui/error-notice";
import { formatClock } from "../../../ui/format";
import type { Size } from "../clip-range-fields";
import { FrameRenderer, type RenderSettings } from "./frame-renderer";

/** Labels and captions scale with a picture, so a small one shows what a large one will. */
const AREA = 1024 * 576;

interface Props {
  manifest: Manifest;
  size: Size;
  t: number;
  /** It draws again whenever this is another object. */
  renderSettings: RenderSettings;
}

/** Shows one moment as an export will draw it. */
export function FramePreview({ manifest, size, t, renderSettings }: Props) {
  const frame = useRef<HTMLDivElement>(null);
  const frameRenderer = useRef<FrameRenderer>(null);
  const [error, setError] = useState("");
  const scale = Math.sqrt(AREA / (size[0] * size[1]));
  const [width, height] = size.map((side) => Math.round(side * scale));

  useEffect(
    () => () => {
      frameRenderer.current?.close();
      frameRenderer.current = null;
    },
    [manifest, width, height],
  );
  useEffect(() => {
    const superseded = new AbortController();
    async function draw(): Promise<void> {
      frameRenderer.current ??= new FrameRenderer(manifest, [width, height]);
      const { canvas } = frameRenderer.current;
      await frameRenderer.current.draw(t, renderSettings, superseded.signal);
      frame.current?.replaceChildren(canvas);
      setError("");
    }
    draw().catch(({ message }: Error) => superseded.signal.aborted || setError(message));
    return () => superseded.abort();
  }, [manifest, width, height, t, renderSettings]);

  return (
    <>
      <div ref={frame} role="img" aria-label={`The island at ${formatClock(t)}`} />
      <ErrorNotice>{error}</ErrorNotice>
    </>
  );
}

interface ScrubberProps {
  label: string;
  range: Span;
  /** Where in the range, from 0 to 1, so that it stays inside as the range changes. */
  share: number;
  onChange(share: number): void;
}

export function Scrubber({ label, range, share, onChange }: ScrubberProps) {
  const clock = formatClock(momentIn(range, share), 1);
  return (
    <label class="share-scrubber">
      {label}
      <input
        type="range"
        min={0}
        max={1}
        step={0.01}
        value={share}
        aria-label={label}
        aria-valuetext={clock}
        onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
      />
      <span>{clock}</span>
    </label>
  );
}

export function momentIn([start, end]: Span, share: number): number {
  return start + (end - start) * share;
}
