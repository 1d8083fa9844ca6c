import { useComputed, useSignal } from "@preact/signals";
import { Box, ChevronDown, ChevronUp, Download, Focus, Route, UserRound, X } from "lucide-preact";
import type { Frame } from "../../../../playback/frame";
import type { Player } from "../../../../playback/player";
import { boxOf } from "../../../../scene/extent";
import { playerColor } from "../../../../scene/player-color";
import { Pending } from "../../../../ui/content/controls";
import { IconButton } from "../../../../ui/icon-button";
import { saveFile } from "../../../../ui/saving";
import { courseAsCsv, courseOf } from "./course";
import { anglesOf, formatNumber, partnerOf } from "./facts";
import { History } from "./history";
import type { Inspection } from "./inspection";

interface Props {
  inspection: Inspection;
  entity: number;
}

type Reader<T> = (frame: Frame, slot: number) => T;

const AXES = [0, 1, 2];
const TRIPLES: Record<string, (axis: number) => Reader<string>> = {
  Position: (axis) => (frame, slot) => formatNumber(frame.positions[slot * 3 + axis]),
  Rotation: (axis) => (frame, slot) =>
    `${formatNumber(anglesOf(frame.quaternions.subarray(slot * 4))[axis], 1)}°`,
  Size: (axis) => (frame, slot) => formatNumber(frame.looks[slot].size[axis]),
};

/** Something about an entity as of the frame on screen, or undefined while it does not exist. */
function useLive<T>(player: Player, entity: number, read: Reader<T>) {
  return useComputed(() => {
    void player.frames.value;
    const slot = player.frame.slotOf(entity);
    return slot < 0 ? undefined : read(player.frame, slot);
  });
}

/** Its numbers are signals that go straight to their text, so playback does not render it. */
export function EntityCard({ inspection, entity }: Props) {
  const { player, selection } = inspection;
  const { showsTrail } = selection;
  const exists = useLive(player, entity, () => true).value;
  const playerId = useLive(player, entity, (frame, slot) => frame.looks[slot].player?.id).value;
  const folded = useSignal(true);
  const hour = player.hour.value;
  const name = inspection.nameOf(entity);
  const course = courseOf(hour, entity);

  function download(): void {
    if (!course.value) return;
    const { run, agent, hour: number } = hour.manifest;
    const file = new Blob([courseAsCsv(course.value)], { type: "text/csv" });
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
          label="Frame it"
          disabled={!exists}
          onClick={() => {
            selection.framed.value = { box: boxOf(player.frame, player.frame.slotOf(entity)) };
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
          disabled={!course.value}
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
                <Value key={axis} player={player} entity={entity} read={reader(axis)} />
              ))}
            </div>
          ))}
          <div>
            <dt>Speed</dt>
            <Value
              player={player}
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
        {course.error && <Pending on={course} />}
        <History inspection={inspection} entity={entity} playerId={playerId} />
      </div>
    </section>
  );
}

function Value({ player, entity, read }: { player: Player; entity: number; read: Reader<string> }) {
  return <dd>{useLive(player, entity, read)}</dd>;
}

function Partner({ inspection, entity }: Props) {
  const { player, selection } = inspection;
  const partner = useLive(player, entity, (frame) => {
    const explanation = player.hour.value.explanation.value;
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
