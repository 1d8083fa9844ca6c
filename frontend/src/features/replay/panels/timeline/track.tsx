import { batch, effect, type ReadonlySignal, useComputed, useSignal } from "@preact/signals";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Playback } from "../../../../playback/playback";
import type { Span } from "../../../../playback/types";
import { formatClock } from "../../../../ui/format";
import { mediaSignal } from "../../../../ui/media";
import { drawTimeline } from "./draw";
import { Gestures } from "./gestures";
import type { FilledLane } from "./lanes";
import { RangeBand } from "./range-strip";
import { TimelineTooltip } from "./timeline-tooltip";
import type { Zoom } from "./zoom";

const dark = mediaSignal("(prefers-color-scheme: dark)");
/** A slider's own keys, in seconds. The page's shortcuts supply Left, Right, Home and End. */
const KEY_STEPS: Record<string, number> = { ArrowDown: -1, ArrowUp: 1, PageDown: -60, PageUp: 60 };

interface Props {
  playback: Playback;
  zoom: Zoom;
  lanes: ReadonlySignal<FilledLane[]>;
  idle: ReadonlySignal<Span[]>;
}

/** The slider. Signals update its attributes and canvas, so it re-renders only for a new hour. */
export function Track({ playback, zoom, lanes, idle }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const width = useSignal(0);
  const height = useSignal(0);
  const gestures = useMemo(() => new Gestures(playback, zoom), [playback, zoom]);

  useLayoutEffect(() => {
    const element = canvas.current as HTMLCanvasElement;
    const observer = new ResizeObserver(() => {
      batch(() => {
        width.value = element.clientWidth;
        height.value = element.clientHeight;
      });
    });
    observer.observe(element);
    const stopDrawing = effect(() => {
      void [width.value, height.value, dark.value];
      drawTimeline(element, { view: zoom.view, lanes: lanes.value, idle: idle.value });
    });
    return () => {
      observer.disconnect();
      stopDrawing();
    };
  }, [zoom]);

  const { duration } = playback.hour.value;
  const { time, playing } = playback;
  const now = useComputed(() => (playing.value ? Math.floor(time.value) : time.value));
  const nowText = useComputed(() => formatClock(now.value));
  const playhead = useComputed(
    () => `translate: ${(zoom.fractionAt(time.value) * width.value).toFixed(1)}px`,
  );
  const unwritten = useComputed(() => {
    const left = Math.max(zoom.fractionAt(playback.hour.value.duration.value), 0);
    return left < 0.9999 ? `left: ${(100 * left).toFixed(2)}%` : "display: none";
  });

  function onKeyDown(event: KeyboardEvent): void {
    if (!KEY_STEPS[event.key]) return;
    event.preventDefault();
    void playback.seek(time.peek() + KEY_STEPS[event.key]);
  }

  return (
    <div class="track">
      <div
        role="slider"
        tabIndex={0}
        aria-label="Timeline"
        aria-valuemin={zoom.first}
        aria-valuemax={duration}
        aria-valuenow={now}
        aria-valuetext={nowText}
        onKeyDown={onKeyDown}
        {...gestures.handlers}
      >
        <canvas ref={canvas} />
        <div class="unwritten" style={unwritten} />
        <RangeBand playback={playback} zoom={zoom} />
        <div class="playhead" style={playhead} />
      </div>
      <TimelineTooltip hover={gestures.hover} width={width} zoom={zoom} lanes={lanes} idle={idle} />
    </div>
  );
}
