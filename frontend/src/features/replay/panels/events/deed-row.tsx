import "./deed-row.css";
import { Ban, CircleQuestionMark, Wrench } from "lucide-preact";
import type { Explanation } from "../../../../api/schema";
import { TimeButton } from "../../../../ui/content/controls";
import { formatClock } from "../../../../ui/format";
import { IconButton } from "../../../../ui/icon-button";
import { reveal } from "../../../../ui/reveal";
import { Speaker } from "../agents/speaker";
import { LinkButton } from "../link-button";
import type { PanelProps } from "../selection";
import { TimedRow, type When } from "../timed-list/timed-list";
import { callOpener } from "./calls";
import { LEAD_IN } from "./choosing";
import { type Deed, DOUBTS, describeAction, EVENT_KINDS } from "./deeds";
import { describeFirst, FirstIcon } from "./firsts";

/** A long-lived background script can leave hundreds of calls in question. */
const MOST_CANDIDATES = 5;

interface Props extends PanelProps {
  explanation: Explanation;
  deed: Deed;
  when: When;
  open: boolean;
  onChoose(): void;
}

/** An event or a failed attempt. */
export function DeedRow({ player, selection, explanation, deed, when, open, onChoose }: Props) {
  const event = "kind" in deed ? deed : undefined;
  const Icon = event ? EVENT_KINDS[event.kind].icon : Ban;
  const text = "kind" in deed ? deed.text : describeAction(deed);
  const firsts = explanation.firsts.filter((first) => first.event === event?.id);
  const players = player.hour.value.overview.value?.players ?? {};
  const doer = Object.keys(players).length > 1 && players[deed.player ?? ""];
  const openCall = callOpener({ player, selection }, deed);

  return (
    <TimedRow class={event ? "deed-row" : "deed-row failed"} when={when} data-open={open}>
      <TimeButton t={deed.t} onSeek={onChoose} />
      <div class="deed-head">
        <button type="button" class="row-line" aria-expanded={open} title={text} onClick={onChoose}>
          <Icon class="deed-icon" size={14} />
          {doer && <Speaker name={doer} />}
          <span class="deed-text">{text}</span>
          {firsts.length > 0 && (
            <span class="first-badge">
              <FirstIcon first={firsts[0]} />
              {firsts[0].kind === "first" ? "First" : "Record"}
            </span>
          )}
        </button>
        {openCall ? (
          <IconButton icon={Wrench} label="Open the tool call" onClick={openCall} />
        ) : (
          deed.doubt && (
            <IconButton
              icon={CircleQuestionMark}
              label="The cause is uncertain"
              class="doubt"
              onClick={onChoose}
            />
          )
        )}
      </div>
      <LinkButton
        selection={selection}
        what={event ? "this event" : "this attempt"}
        target={() => ({
          t: Math.max(deed.t - LEAD_IN, 0),
          panel: "events",
          ...(event ? { event: event.id } : { attempt: deed.id, eventFilter: "failed" }),
        })}
      />
      {open && (
        <div class="row-detail deed-detail">
          {firsts.map((first) => (
            <p key={first.text}>{describeFirst(first)}</p>
          ))}
          <Why player={player} selection={selection} cause={deed} />
        </div>
      )}
    </TimedRow>
  );
}

function Why({ player, selection, cause }: PanelProps & { cause: Deed }) {
  const { entry, doubt, candidates = [] } = cause;
  const calls = entry === null ? candidates.slice(-MOST_CANDIDATES) : [entry];
  return (
    <>
      {doubt && (
        <p>
          <b>The cause is uncertain.</b> {DOUBTS[doubt]}
          {calls.length > 0 && " It may have been:"}
        </p>
      )}
      {calls.map((id) => {
        const call = player.hour.value.entry(id);
        return (
          <button key={id} type="button" class="row-line" onClick={() => selection.showEntry(id)}>
            <Wrench class="call-icon" size={12} />
            <b>{call?.label ?? "Tool call"}</b>
            <span class="deed-text">{call && reveal(call.text)}</span>
            {call && formatClock(call.t)}
          </button>
        );
      })}
    </>
  );
}
