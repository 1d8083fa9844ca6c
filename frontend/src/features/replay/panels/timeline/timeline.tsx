import "./timeline.css";
import { useComputed } from "@preact/signals";
import type { Overview } from "../../../../api/schema";
import type { Playback } from "../../../../playback/playback";
import { useLoadable } from "../../../../ui/async";
import type { Selection } from "../selection";
import { Controls } from "./controls";
import { RULER_PX } from "./draw";
import { LANES } from "./lanes";
import { RangeButton, RangeStrip } from "./range-strip";
import { Track } from "./track";
import type { Zoom } from "./zoom";

const NOT_LOADED: Overview = {
  movement: { players: [], objects: [] },
  idle: [],
  actions: [],
  chat: [],
  files: [],
};

interface Props {
  playback: Playback;
  zoom: Zoom;
  selection: Selection;
}

export function Timeline({ playback, zoom, selection }: Props) {
  const overview = useComputed(() => playback.hour.value.overview.value ?? NOT_LOADED);
  const idle = useComputed(() => overview.value.idle);
  const lanes = useComputed(() => {
    const records = {
      ...overview.value,
      entries: playback.hour.value.entries.value,
      explanation: playback.hour.value.explanation.value,
      hits: selection.hits.value,
      notes: selection.notes.items.value,
    };
    return LANES.map((lane) => ({ ...lane, items: lane.items(records) })).filter(
      ({ optional, items }) => !optional || items.length > 0,
    );
  });

  return (
    <div class="timeline">
      <Controls playback={playback} zoom={zoom} />
      <div class="timeline-lanes">
        <ul aria-label="Lanes" style={{ paddingTop: `${RULER_PX}px` }}>
          {lanes.value.map(({ name, icon: Icon, color }) => (
            <li key={name} title={name}>
              <Icon size={12} style={{ color }} />
              <span>{name}</span>
            </li>
          ))}
        </ul>
        <Track playback={playback} zoom={zoom} lanes={lanes} idle={idle} />
        <RangeButton playback={playback} zoom={zoom} />
        <RangeStrip playback={playback} zoom={zoom} />
        {selection.entity.value !== null && <Plot {...{ playback, zoom, selection }} />}
      </div>
    </div>
  );
}

/** The inspected entity's plot, whose code loads when there first is one. */
function Plot(props: Props) {
  const loaded = useLoadable(() => import("../inspector/track-plot"), []).value;
  return loaded && <loaded.TrackPlot {...props} />;
}
