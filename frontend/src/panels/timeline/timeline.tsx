import "./timeline.css";
import { useComputed } from "@preact/signals";
import type { Player } from "../../playback/player";
import type { Overview } from "../../playback/types";
import { Controls } from "./controls";
import { RULER_PX } from "./draw";
import { LANES } from "./lanes";
import { Track } from "./track";
import type { Zoom } from "./zoom";

const NOT_LOADED: Overview = {
  movement: { players: [], objects: [] },
  idle: [],
  actions: [],
  chat: [],
  files: [],
};

export function Timeline({ player, zoom }: { player: Player; zoom: Zoom }) {
  const overview = useComputed(() => player.hour.value.overview.value ?? NOT_LOADED);
  const idle = useComputed(() => overview.value.idle);
  const lanes = useComputed(() => {
    const records = { ...overview.value, entries: player.hour.value.entries.value };
    return LANES.map((lane) => ({ ...lane, marks: lane.marks(records) }));
  });

  return (
    <div class="timeline">
      <Controls player={player} zoom={zoom} />
      <div class="timeline-lanes">
        <ul aria-label="Lanes" style={{ paddingTop: `${RULER_PX}px` }}>
          {LANES.map(({ name, icon: Icon, color }) => (
            <li key={name} title={name}>
              <Icon size={12} style={{ color }} />
              <span>{name}</span>
            </li>
          ))}
        </ul>
        <Track player={player} zoom={zoom} lanes={lanes} idle={idle} />
      </div>
    </div>
  );
}
