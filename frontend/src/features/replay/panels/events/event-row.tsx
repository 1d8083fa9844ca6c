import "./event-row.css";
import { Ban, CircleQuestionMark, Route, Wrench } from "lucide-preact";
import type { Explanation } from "../../../../api/schema";
import { TimeButton } from "../../../../ui/content/controls";
import { showControlCharacters } from "../../../../ui/control-characters";
import { formatClock } from "../../../../ui/format";
import { IconButton } from "../../../../ui/icon-button";
import { PlayerLabel } from "../agents/player-label";
import { LinkButton } from "../link-button";
import type { PanelProps } from "../selection";
import { TimedRow, type When } from "../timed-list/timed-list";
import { callOpener } from "./calls";
import { LEAD_IN } from "./choose-event";
import { describeFirst, FirstIcon } from "./firsts";
import { describeAction, EVENT_KINDS, type EventOrAction, UNCERTAIN_REASONS } from "./labels";

/** A long-lived background script can leave hundreds of calls in question. */
const MOST_CANDIDATES = 5;

interface Props extends PanelProps {
  explanation: Explanation;
  item: EventOrAction;
  when: When;
  open: boolean;
  onChoose(): void;
}

export function EventRow({ playback, selection, explanation, item, when, open, onChoose }: Props) {
  const event = "kind" in item ? item : undefined;
  const Icon = event ? EVENT_KINDS[event.kind].icon : Ban;
  const text = "kind" in item ? item.text : describeAction(item);
  const firsts = explanation.firsts.filter((first) => first.event === event?.id);
  const players = playback.hour.value.overview.value?.players ?? {};
  const actor = Object.keys(players).length > 1 && players[item.player ?? ""];
  const openCall = callOpener({ playback, selection }, item);
  const showDiagram = selection.diagramOfEvent.value;

  return (
    <TimedRow class={event ? "event-row" : "event-row failed"} when={when} data-open={open}>
      <TimeButton t={item.t} onSeek={onChoose} />
      <div class="event-head">
        <button type="button" class="row-line" aria-expanded={open} title={text} onClick={onChoose}>
          <Icon class="event-icon" size={14} />
          {actor && <PlayerLabel name={actor} />}
          <span class="event-text">{text}</span>
          {firsts.length > 0 && (
            <span class="chip first-badge">
              <FirstIcon first={firsts[0]} />
              {firsts[0].kind === "first" ? "First" : "Record"}
            </span>
          )}
        </button>
        {openCall ? (
          <IconButton icon={Wrench} label="Open the tool call" onClick={openCall} />
        ) : (
          item.doubt && (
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
          t: Math.max(item.t - LEAD_IN, 0),
          panel: "events",
          ...(event ? { event: event.id } : { attempt: item.id, eventFilter: "failed" }),
        })}
      />
      {open && (
        <div class="row-detail event-detail">
          {firsts.map((first) => (
            <p key={first.text}>{describeFirst(first)}</p>
          ))}
          <CauseDetails playback={playback} selection={selection} cause={item} />
          {event && showDiagram && (
            <button type="button" class="row-line" onClick={() => showDiagram(event)}>
              <Route size={12} />
              Before and after
            </button>
          )}
        </div>
      )}
    </TimedRow>
  );
}

function CauseDetails({ playback, selection, cause }: PanelProps & { cause: EventOrAction }) {
  const { entry, doubt, candidates = [] } = cause;
  const calls = entry === null ? candidates.slice(-MOST_CANDIDATES) : [entry];
  return (
    <>
      {doubt && (
        <p>
          <b>The cause is uncertain.</b> {UNCERTAIN_REASONS[doubt]}
          {calls.length > 0 && " It may have been:"}
        </p>
      )}
      {calls.map((id) => {
        const call = playback.hour.value.entry(id);
        return (
          <button key={id} type="button" class="row-line" onClick={() => selection.showEntry(id)}>
            <Wrench class="call-icon" size={12} />
            <b>{call?.label ?? "Tool call"}</b>
            <span class="event-text">{call && showControlCharacters(call.text)}</span>
            {call && formatClock(call.t)}
          </button>
        );
      })}
    </>
  );
}
