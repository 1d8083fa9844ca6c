import "./range-strip.css";
import { Repeat, X } from "lucide-preact";
import { useRef } from "preact/hooks";
import type { Playback } from "../../../../playback/playback";
import type { Span } from "../../../../playback/types";
import { formatClock, formatDuration } from "../../../../ui/format";
import { fractionOf } from "./gestures";
import { clearRange, type End, setRange, slideRange } from "./range";
import type { Zoom } from "./zoom";

/** A press that travels less than this is a click. */
const DRAG_THRESHOLD_PX = 3;
/** The share of the view that the button's range takes. */
const INITIAL_FRACTION = 0.1;
/** In seconds; a tenth as much with Shift. */
const KEY_STEPS: Record<string, number> = {
  ArrowLeft: -1,
  ArrowDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
};

interface Props {
  playback: Playback;
  zoom: Zoom;
}

/** Starts a range at the playhead, or clears the one that there is. */
export function RangeButton({ playback, zoom }: Props) {
  const range = playback.loop.value;
  const Icon = range ? X : Repeat;
  function start(): void {
    const length = zoom.view.span * INITIAL_FRACTION;
    slideRange(playback, [zoom.first, zoom.first + length], playback.time.peek() - zoom.first);
  }
  return (
    <button
      type="button"
      class="range-button"
      aria-label={range ? "Clear the range" : "Loop a range"}
      title={range ? "Clear the range (X)" : "Loop a range (I and O set its ends)"}
      onClick={range ? () => clearRange(playback) : start}
    >
      <Icon size={12} />
      <span>{range ? "Clear range" : "Range"}</span>
    </button>
  );
}

/** A row of its own under the lanes, so that dragging out a range never competes with scrubbing. */
export function RangeStrip({ playback, zoom }: Props) {
  const range = playback.loop.value;
  const drag = useRef<{ x: number; moved: boolean; to(t: number): void }>(null);

  function onPointerDown(event: PointerEvent): void {
    if (event.button !== 0) return;
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    const from = zoom.timeAt(fractionOf(event));
    const handle = (event.target as HTMLElement).dataset.grip;
    drag.current = { x: event.clientX, moved: false, to: dragging(playback, handle, from) };
  }

  function onPointerMove(event: PointerEvent): void {
    if (!drag.current) return;
    drag.current.moved ||= Math.abs(event.clientX - drag.current.x) >= DRAG_THRESHOLD_PX;
    if (drag.current.moved) drag.current.to(zoom.timeAt(fractionOf(event)));
  }

  function onLostPointerCapture(): void {
    const loop = playback.loop.peek();
    if (drag.current?.moved && loop) void playback.seek(loop[0]);
    drag.current = null;
  }

  return (
    <div class="range-strip" {...{ onPointerDown, onPointerMove, onLostPointerCapture }}>
      {range ? (
        <Bar playback={playback} zoom={zoom} range={range} />
      ) : (
        <p class="range-hint">Drag here to loop a range</p>
      )}
    </div>
  );
}

/** Returns what a drag does, given the handle that it began on. The playhead shows the moving end. */
function dragging(
  playback: Playback,
  handle: string | undefined,
  from: number,
): (t: number) => void {
  const range = playback.loop.peek();
  if (range && handle === "bar") return (t) => slideRange(playback, range, t - from);
  const [held, fixed] = range && handle ? [range[+handle], range[1 - +handle]] : [from, from];
  return (t) => {
    const moved = held + t - from;
    setRange(playback, fixed, moved);
    if (!playback.playing.peek()) void playback.seek(moved);
  };
}

function Bar({ playback, zoom, range }: Props & { range: Span }) {
  const [start, end] = range;
  const decimals = end - start < 60 ? 1 : 0;
  const roomOnRight = 1 - zoom.fractionAt(end) > zoom.fractionAt(start);
  const wide = (end - start) / zoom.view.span > 0.5;

  function nudge(event: KeyboardEvent, which: End): void {
    if (!KEY_STEPS[event.key]) return;
    event.preventDefault();
    const moved = range[which] + KEY_STEPS[event.key] * (event.shiftKey ? 0.1 : 1);
    const other = range[1 - which];
    if (moved < other === (which === 0)) setRange(playback, moved, other);
  }

  return (
    <div class="range-bar" data-grip="bar" style={placement(zoom, range)}>
      {([0, 1] as const).map((which) => (
        <div
          key={which}
          role="slider"
          tabIndex={0}
          data-grip={which}
          aria-label={which ? "Range end" : "Range start"}
          aria-valuemin={which ? start : zoom.first}
          aria-valuemax={which ? zoom.first + zoom.whole : end}
          aria-valuenow={range[which]}
          aria-valuetext={formatClock(range[which], 1)}
          onKeyDown={(event) => nudge(event, which)}
        />
      ))}
      <p data-side={wide ? "inside" : roomOnRight ? "right" : "left"}>
        {formatClock(start, decimals)} – {formatClock(end, decimals)} ·{" "}
        {formatDuration(end - start)}
      </p>
    </div>
  );
}

/** Tints the range across the lanes. */
export function RangeBand({ playback, zoom }: Props) {
  const range = playback.loop.value;
  return range && <div class="range-band" style={placement(zoom, range)} />;
}

function placement(zoom: Zoom, [start, end]: Span) {
  return {
    left: `${100 * zoom.fractionAt(start)}%`,
    right: `${100 * (1 - zoom.fractionAt(end))}%`,
  };
}
