import "./timeline.css";
import { useComputed } from "@preact/signals";
import type { ComponentChildren } from "preact";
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

/** `children` go among its controls. */
export function Timeline({
  playback,
  zoom,
  selection,
  children,
}: Props & { children?: ComponentChildren }) {
  const overview = useComputed(() => playback.hour.value.overview.value ?? NOT_LOADED);
  const idle = useComputed(() => overview.value.idle);
  // In whole seconds, so that the lanes are not redrawn for every row of a live hour.
  const edge = useComputed(() => {
    const live = playback.hour.value.live.value;
    return live ? Math.floor(live.edge) : undefined;
  });
  const lanes = useComputed(() => {
    const records = {
      ...overview.value,
      entries: playback.hour.value.entries.value,
      explanation: playback.hour.value.explanation.value,
      edge: edge.value,
      hits: selection.hits.value,
      notes: selection.notes.items.value,
    };
    return LANES.map((lane) => ({ ...lane, items: lane.items(records) })).filter(
      ({ optional, items }) => !optional || items.length > 0,
    );
  });

  return (
    <div class="timeline">
      <Controls playback={playback} zoom={zoom}>
        {children}
      </Controls>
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
