import "./world-effect.css";
import { useComputed } from "@preact/signals";
import { Repeat } from "lucide-preact";
import { useMemo } from "preact/hooks";
import type { CallEffect, Explanation } from "../../../../api/schema";
import type { Span } from "../../../../playback/types";
import { TimeButton } from "../../../../ui/content/controls";
import { LongList } from "../../../../ui/content/long-list";
import { ReferencedText } from "../../../../ui/content/referenced-text";
import { formatCount } from "../../../../ui/format";
import { LEAD_IN } from "../events/choose-event";
import { describeAction, EVENT_KINDS, type EventOrAction } from "../events/labels";
import { clearRange, setRange } from "../timeline/range";
import type { AgentTranscript } from "./agent-transcript";
import { Section } from "./section";

const ROW_PX = 24;

/** What a tool call did on the island, and what it may have done. */
export function WorldEffect({ transcript, id }: { transcript: AgentTranscript; id: number }) {
  const explanation = transcript.hour.explanation.value;
  const effect = transcript.effects.value.get(id);
  const items = useMemo(() => (explanation ? effectsOf(explanation, id) : []), [explanation, id]);
  const doubtful = explanation?.actions.filter(({ candidates }) => candidates?.includes(id)).length;
  if (!effect && !doubtful) return null;

  return (
    <Section
      title="In the world"
      tools={effect && <LoopButton transcript={transcript} effect={effect} />}
    >
      {effect && (
        <LongList
          class="effect-list"
          label="Actions and events"
          items={items}
          heightOf={() => ROW_PX}
        >
          {(item) => (
            <EffectLine item={item} onSeek={(t) => transcript.follower.playback.seek(t)} />
          )}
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
function effectsOf({ actions, events }: Explanation, call: number): EventOrAction[] {
  return [...actions, ...events].filter(({ entry }) => entry === call).sort((a, b) => a.t - b.t);
}

function EffectLine({ item, onSeek }: { item: EventOrAction; onSeek(t: number): void }) {
  const Icon = "kind" in item ? EVENT_KINDS[item.kind].icon : undefined;
  const failed = "failed" in item;
  return (
    <div class={`effect-line ${Icon ? "event" : failed ? "failed" : ""}`}>
      <TimeButton t={item.t} onSeek={onSeek} />
      {Icon && <Icon size={12} />}
      <span>
        <ReferencedText text={"kind" in item ? item.text : describeAction(item)} />
      </span>
    </div>
  );
}

function LoopButton({ transcript, effect }: { transcript: AgentTranscript; effect: CallEffect }) {
  const { playback } = transcript.follower;
  const span: Span = [effect.t - LEAD_IN, effect.end + LEAD_IN];
  const looping = useComputed(() => {
    const [start, end] = playback.loop.value ?? [Infinity, Infinity];
    const near = (a: number, b: number) => Math.abs(a - b) <= LEAD_IN + 0.001;
    return near(start, effect.t) && near(end, effect.end);
  }).value;

  function loop(): void {
    setRange(playback, ...span);
    void playback.seek(span[0]);
    playback.play();
  }
  return (
    <button type="button" class="text-button" onClick={looping ? () => clearRange(playback) : loop}>
      <Repeat size={12} /> {looping ? "Stop looping" : "Loop this"}
    </button>
  );
}
