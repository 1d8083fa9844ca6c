import { useComputed } from "@preact/signals";
import { FastForward, Pause, Play, StepBack, StepForward, ZoomIn, ZoomOut } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { type Playback, SPEEDS } from "../../../../playback/playback";
import { formatClock } from "../../../../ui/format";
import { IconButton } from "../../../../ui/icon-button";
import { Picker } from "../../../../ui/picker";
import { ZOOM_STEP, type Zoom } from "./zoom";

interface Props {
  playback: Playback;
  zoom: Zoom;
  children?: ComponentChildren;
}

export function Controls({ playback, zoom, children }: Props) {
  const { time, playing, speed, skipIdle } = playback;
  const clock = useComputed(() => formatClock(time.value));
  const length = useComputed(() => formatClock(playback.hour.value.duration.value));
  const fraction = useComputed(() => (playing.value ? "" : formatClock(time.value, 3).slice(-4)));
  const offered: number[] = [...new Set([...SPEEDS, speed.value])].sort((a, b) => a - b);

  return (
    <div class="timeline-controls">
      <IconButton
        icon={StepBack}
        label="Previous frame"
        shortcut=","
        class="step"
        onClick={() => playback.step(-1)}
      />
      <IconButton
        icon={playing.value ? Pause : Play}
        label={playing.value ? "Pause" : "Play"}
        shortcut="K"
        class="play"
        onClick={() => playback.toggle()}
      />
      <IconButton
        icon={StepForward}
        label="Next frame"
        shortcut="."
        class="step"
        onClick={() => playback.step(1)}
      />
      <Picker
        label="Speed"
        options={offered}
        value={speed.value}
        format={(times) => `${times}×`}
        onPick={(times) => {
          speed.value = times;
        }}
      />
      <button
        type="button"
        class="icon-button skip-idle"
        aria-label="Skip idle"
        aria-pressed={skipIdle.value}
        title="Skip the shaded stretches, in which nothing happens (S)"
        onClick={() => {
          skipIdle.value = !skipIdle.value;
        }}
      >
        <FastForward size={14} />
        <span>Skip idle</span>
      </button>
      {children}
      <p class="timeline-clock">
        <b>{clock}</b>
        <span class="fraction">{fraction}</span> / {length}
      </p>
      {zoom.canZoomOut.value && <Minimap playback={playback} zoom={zoom} />}
      <IconButton
        icon={ZoomOut}
        label="Zoom out"
        shortcut="−"
        class="zoom"
        disabled={!zoom.canZoomOut.value}
        onClick={() => zoom.magnify(1 / ZOOM_STEP)}
      />
      <IconButton
        icon={ZoomIn}
        label="Zoom in"
        shortcut="+"
        class="zoom"
        disabled={!zoom.canZoomIn.value}
        onClick={() => zoom.magnify(ZOOM_STEP)}
      />
    </div>
  );
}

/** Where the view lies in the whole hour. Dragging it pans. */
function Minimap({ playback, zoom }: { playback: Playback; zoom: Zoom }) {
  const percent = (t: number) => `${((100 * t) / zoom.whole).toFixed(1)}%`;
  const thumb = useComputed(
    () => `left: ${percent(zoom.view.start - zoom.first)}; width: ${percent(zoom.view.span)}`,
  );
  const playhead = useComputed(() => `left: ${percent(playback.time.value - zoom.first)}`);
  /** Where in the view the drag began, in seconds. */
  const handle = useRef(0);

  function timeAt({ currentTarget, clientX }: PointerEvent): number {
    const { left, width } = (currentTarget as Element).getBoundingClientRect();
    return zoom.first + ((clientX - left) / width) * zoom.whole;
  }

  return (
    <div
      class="minimap"
      title="Drag to pan"
      onPointerDown={(event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        const { start, span } = zoom.view;
        const into = timeAt(event) - start;
        handle.current = into >= 0 && into <= span ? into : span / 2;
        zoom.panTo(timeAt(event) - handle.current);
      }}
      onPointerMove={(event) => {
        if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
        zoom.panTo(timeAt(event) - handle.current);
      }}
    >
      <div class="minimap-view" style={thumb} />
      <div class="minimap-playhead" style={playhead} />
    </div>
  );
}
