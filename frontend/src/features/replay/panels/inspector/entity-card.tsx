import { useComputed, useSignal } from "@preact/signals";
import { Box, ChevronDown, ChevronUp, Download, Focus, Route, UserRound, X } from "lucide-preact";
import type { Frame } from "../../../../playback/frame";
import type { Playback } from "../../../../playback/playback";
import { boxOf } from "../../../../scene/extent";
import { playerColor } from "../../../../scene/player-color";
import { LoadingOrError } from "../../../../ui/content/controls";
import { IconButton } from "../../../../ui/icon-button";
import { saveFile } from "../../../../ui/saving";
import { anglesOf, formatNumber, partnerOf } from "./facts";
import { History } from "./history";
import type { Inspection } from "./inspection";
import { motionAsCsv, motionOf } from "./motion";

interface Props {
  inspection: Inspection;
  entity: number;
}

type FrameReader<T> = (frame: Frame, slot: number) => T;

const AXES = [0, 1, 2];
const TRIPLES: Record<string, (axis: number) => FrameReader<string>> = {
  "Position (m)": (axis) => (frame, slot) => formatNumber(frame.positions[slot * 3 + axis]),
  Rotation: (axis) => (frame, slot) =>
    `${formatNumber(anglesOf(frame.quaternions.subarray(slot * 4))[axis], 1)}°`,
  "Size (m)": (axis) => (frame, slot) => formatNumber(frame.looks[slot].size[axis]),
};

/** Something about an entity as of the frame on screen, or undefined while it does not exist. */
function useLive<T>(playback: Playback, entity: number, read: FrameReader<T>) {
  return useComputed(() => {
    void playback.frames.value;
    const slot = playback.frame.slotOf(entity);
    return slot < 0 ? undefined : read(playback.frame, slot);
  });
}

/** The numbers are signals bound to text nodes, so playback does not re-render the card. */
export function EntityCard({ inspection, entity }: Props) {
  const { playback, selection } = inspection;
  const { showsTrail } = selection;
  const exists = useLive(playback, entity, () => true).value;
  const playerId = useLive(playback, entity, (frame, slot) => frame.looks[slot].player?.id).value;
  const folded = useSignal(true);
  const hour = playback.hour.value;
  const name = inspection.nameOf(entity);
  const motion = motionOf(hour, entity);

  function download(): void {
    if (!motion.value) return;
    const { run, agent, hour: number } = hour.manifest;
    const file = new Blob([motionAsCsv(motion.value)], { type: "text/csv" });
    saveFile(file, `${run.name}-${agent.name}-${number}-${name}.csv`);
  }

  return (
    <section class={`inspector-card ${folded.value ? "folded" : ""}`} aria-label="Inspector">
      <header>
        {playerId ? <UserRound size={14} color={playerColor(name)} /> : <Box size={14} />}
        <h2 title={`${name} (entity ${entity})`}>{name}</h2>
        <IconButton
          class="unfold"
          icon={folded.value ? ChevronUp : ChevronDown}
          label={folded.value ? "Show more" : "Show less"}
          onClick={() => {
            folded.value = !folded.value;
          }}
        />
        <IconButton
          icon={Focus}
          label="Move the camera to it"
          disabled={!exists}
          onClick={() => {
            selection.framed.value = { box: boxOf(playback.frame, playback.frame.slotOf(entity)) };
          }}
        />
        <IconButton
          icon={Route}
          label="Show its trail"
          aria-pressed={showsTrail.value}
          onClick={() => {
            showsTrail.value = !showsTrail.value;
          }}
        />
        <IconButton
          icon={Download}
          label="Download its track as CSV"
          disabled={!motion.value}
          onClick={download}
        />
        <IconButton
          icon={X}
          label="Close the inspector"
          shortcut="Esc"
          onClick={() => inspection.dismiss()}
        />
      </header>
      <div class="inspector-body">
        <dl>
          {Object.entries(TRIPLES).map(([term, reader]) => (
            <div key={term}>
              <dt>{term}</dt>
              {AXES.map((axis) => (
                <Value key={axis} playback={playback} entity={entity} read={reader(axis)} />
              ))}
            </div>
          ))}
          <div>
            <dt>Speed (m/s)</dt>
            <Value
              playback={playback}
              entity={entity}
              read={(frame, slot) => formatNumber(frame.speedOf(slot))}
            />
          </div>
          <div>
            <dt>{playerId ? "Holding" : "Held by"}</dt>
            <Partner inspection={inspection} entity={entity} />
          </div>
        </dl>
        {!exists && <p>It does not exist at this moment.</p>}
        {motion.error && <LoadingOrError on={motion} />}
        <History inspection={inspection} entity={entity} playerId={playerId} />
      </div>
    </section>
  );
}

function Value({
  playback,
  entity,
  read,
}: {
  playback: Playback;
  entity: number;
  read: FrameReader<string>;
}) {
  return <dd>{useLive(playback, entity, read)}</dd>;
}

function Partner({ inspection, entity }: Props) {
  const { playback, selection } = inspection;
  const partner = useLive(playback, entity, (frame) => {
    const explanation = playback.hour.value.explanation.value;
    return explanation && partnerOf(entity, explanation, frame);
  }).value;
  if (typeof partner !== "number") return <dd />;
  return (
    <dd class="partner">
      <button
        type="button"
        onClick={() => {
          selection.entity.value = partner;
        }}
      >
        {inspection.nameOf(partner)}
      </button>
    </dd>
  );
}
