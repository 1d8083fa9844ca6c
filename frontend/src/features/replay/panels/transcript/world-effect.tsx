import "./world-effect.css";
import { useComputed } from "@preact/signals";
import { Repeat } from "lucide-preact";
import { useMemo } from "preact/hooks";
import type { CallEffect, Explanation } from "../../../../api/schema";
import type { Span } from "../../../../playback/types";
import { TimeButton } from "../../../../ui/content/controls";
import { LongList } from "../../../../ui/content/long-list";
import { Spotted } from "../../../../ui/content/spots";
import { formatCount } from "../../../../ui/format";
import { LEAD_IN } from "../events/choosing";
import { type Deed, describeAction, EVENT_KINDS } from "../events/deeds";
import { clearRange, setRange } from "../timeline/range";
import type { Reader } from "./reader";
import { Section } from "./section";

const ROW_PX = 24;

/** What a tool call did on the island, and what it may have done. */
export function WorldEffect({ reader, id }: { reader: Reader; id: number }) {
  const explanation = reader.hour.explanation.value;
  const effect = reader.effects.value.get(id);
  const deeds = useMemo(() => (explanation ? deedsOf(explanation, id) : []), [explanation, id]);
  const doubtful = explanation?.actions.filter(({ candidates }) => candidates?.includes(id)).length;
  if (!effect && !doubtful) return null;

  return (
    <Section title="In the world" tools={effect && <LoopButton reader={reader} effect={effect} />}>
      {effect && (
        <LongList class="deeds" label="Actions and events" items={deeds} heightOf={() => ROW_PX}>
          {(deed) => <DeedLine deed={deed} onSeek={(t) => reader.follower.player.seek(t)} />}
        </LongList>
      )}
      {doubtful ? (
        <p class="entry-note">
          It may {effect && "also "}have sent {formatCount(doubtful, "action")} whose cause is
          uncertain.
        </p>
      ) : null}
    </Section>
  );
}

/** In time order, each action before what came of it. */
function deedsOf({ actions, events }: Explanation, call: number): Deed[] {
  return [...actions, ...events].filter(({ entry }) => entry === call).sort((a, b) => a.t - b.t);
}

function DeedLine({ deed, onSeek }: { deed: Deed; onSeek(t: number): void }) {
  const Icon = "kind" in deed ? EVENT_KINDS[deed.kind].icon : undefined;
  const failed = "failed" in deed;
  return (
    <div class={`deed ${Icon ? "event" : failed ? "failed" : ""}`}>
      <TimeButton t={deed.t} onSeek={onSeek} />
      {Icon && <Icon size={12} />}
      <span>
        <Spotted text={"kind" in deed ? deed.text : describeAction(deed)} />
      </span>
    </div>
  );
}

function LoopButton({ reader, effect }: { reader: Reader; effect: CallEffect }) {
  const { player } = reader.follower;
  const span: Span = [effect.t - LEAD_IN, effect.end + LEAD_IN];
  const looping = useComputed(() => {
    const [start, end] = player.loop.value ?? [Infinity, Infinity];
    const near = (a: number, b: number) => Math.abs(a - b) <= LEAD_IN + 0.001;
    return near(start, effect.t) && near(end, effect.end);
  }).value;

  function loop(): void {
    setRange(player, ...span);
    void player.seek(span[0]);
    player.play();
  }
  return (
    <button type="button" class="text-button" onClick={looping ? () => clearRange(player) : loop}>
      <Repeat size={12} /> {looping ? "Stop looping" : "Loop this"}
    </button>
  );
}
