import "./track-plot.css";
import { useComputed } from "@preact/signals";
import { Gauge, MoveVertical } from "lucide-preact";
import { useMemo } from "preact/hooks";
import type { Player } from "../../../../playback/player";
import type { Selection } from "../selection";
import { Gestures } from "../timeline/gestures";
import type { Zoom } from "../timeline/zoom";
import { courseOf } from "./course";
import { COLUMNS, plot } from "./plot";

const SERIES = {
  height: { name: "Height", icon: MoveVertical },
  speed: { name: "Speed", icon: Gauge },
};

interface Props {
  player: Player;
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

function Row({ player, zoom, selection, series }: Props & { series: keyof typeof SERIES }) {
  const { name, icon: Icon } = SERIES[series];
  const gestures = useMemo(() => new Gestures(player, zoom), [player, zoom]);
  const playhead = useComputed(() => `left: ${zoom.shareAt(player.time.value) * 100}%`);
  const entity = selection.entity.value;
  const course = entity === null ? undefined : courseOf(player.hour.value, entity).value;
  const drawn = course && plot(course, series, zoom.view);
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
        aria-label={peak ? `${name}, at most ${peak}` : name}
        {...gestures.handlers}
      >
        <svg viewBox={`0 0 ${COLUMNS} 1`} preserveAspectRatio="none" aria-hidden="true">
          <path class="area" d={drawn?.area} />
          <path class="line" d={drawn?.line} />
        </svg>
        {peak && <small>max {peak}</small>}
        <i style={playhead} />
      </div>
    </>
  );
}
