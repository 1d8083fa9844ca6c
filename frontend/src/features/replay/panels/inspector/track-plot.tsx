import "./track-plot.css";
import { useComputed } from "@preact/signals";
import { Gauge, MoveVertical } from "lucide-preact";
import { useMemo } from "preact/hooks";
import type { Playback } from "../../../../playback/playback";
import type { Selection } from "../selection";
import { Gestures } from "../timeline/gestures";
import type { Zoom } from "../timeline/zoom";
import { motionOf } from "./motion";
import { COLUMNS, plot } from "./plot";

const SERIES = {
  height: { name: "Height", unit: "m", icon: MoveVertical },
  speed: { name: "Speed", unit: "m/s", icon: Gauge },
};

interface Props {
  playback: Playback;
  zoom: Zoom;
  selection: Selection;
}

/** The inspected entity's height and speed, as two more rows of the timeline's grid. */
export function TrackPlot(props: Props) {
  if (props.selection.entity.value === null) return null;
  return (
    <div class="track-plot">
      <Row {...props} series="height" />
      <Row {...props} series="speed" />
    </div>
  );
}

function Row({ playback, zoom, selection, series }: Props & { series: keyof typeof SERIES }) {
  const { name, unit, icon: Icon } = SERIES[series];
  const gestures = useMemo(() => new Gestures(playback, zoom), [playback, zoom]);
  const playhead = useComputed(() => `left: ${zoom.fractionAt(playback.time.value) * 100}%`);
  const entity = selection.entity.value;
  const motion = entity === null ? undefined : motionOf(playback.hour.value, entity).value;
  const drawn = motion && plot(motion, series, zoom.view);
  const peak = drawn?.peak?.toFixed(2);
  return (
    <>
      <span title={name}>
        <Icon size={12} />
        <span>{name}</span>
      </span>
      <div
        class={series}
        role="img"
        aria-label={peak ? `${name}, at most ${peak} ${unit}` : name}
        {...gestures.handlers}
      >
        <svg viewBox={`0 0 ${COLUMNS} 1`} preserveAspectRatio="none" aria-hidden="true">
          <path class="area" d={drawn?.area} />
          <path class="line" d={drawn?.line} />
        </svg>
        {peak && (
          <small>
            max {peak} {unit}
          </small>
        )}
        <i style={playhead} />
      </div>
    </>
  );
}
