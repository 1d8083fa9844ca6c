import { useEffect, useRef, useState } from "preact/hooks";
import type { Span } from "../../../playback/types";
import { formatClock } from "../../../ui/format";
import { Problem } from "../../../ui/problem";
import type { Viewer } from "../../replay/viewer";
import type { Size } from "../take-fields";
import { Shoot, type Staging } from "./shoot";

/** Labels and captions scale with a picture, so a small one shows what a large one will. */
const AREA = 1024 * 576;

interface Props {
  viewer: Viewer;
  size: Size;
  t: number;
  /** It draws again whenever this is another object. */
  staging: Staging;
}

/** Shows one moment as an export will draw it. */
export function Viewfinder({ viewer: { manifest }, size, t, staging }: Props) {
  const frame = useRef<HTMLDivElement>(null);
  const shoot = useRef<Shoot>(null);
  const [error, setError] = useState("");
  const scale = Math.sqrt(AREA / (size[0] * size[1]));
  const [width, height] = size.map((side) => Math.round(side * scale));

  useEffect(
    () => () => {
      shoot.current?.close();
      shoot.current = null;
    },
    [manifest, width, height],
  );
  useEffect(() => {
    const superseded = new AbortController();
    async function draw(): Promise<void> {
      shoot.current ??= new Shoot(manifest, [width, height]);
      const { canvas } = shoot.current;
      await shoot.current.draw(t, staging, superseded.signal);
      frame.current?.replaceChildren(canvas);
      setError("");
    }
    draw().catch(({ message }: Error) => superseded.signal.aborted || setError(message));
    return () => superseded.abort();
  }, [manifest, width, height, t, staging]);

  return (
    <>
      <div ref={frame} role="img" aria-label={`The island at ${formatClock(t)}`} />
      <Problem>{error}</Problem>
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
