import { CircleQuestionMark, Wrench } from "lucide-preact";
import { useMemo } from "preact/hooks";
import type { WorldEvent } from "../../../../api/schema";
import { LongList } from "../../../../ui/content/long-list";
import { showControlCharacters } from "../../../../ui/control-characters";
import { formatClock } from "../../../../ui/format";
import { IconButton } from "../../../../ui/icon-button";
import { callOpener } from "../events/calls";
import { chooseEvent } from "../events/choose-event";
import { UNCERTAIN_REASONS } from "../events/labels";
import { eventsOf } from "./facts";
import type { Inspection } from "./inspection";

const ROW_PX = 26;
const rowHeight = () => ROW_PX;

interface Props {
  inspection: Inspection;
  entity: number;
  /** Set if the entity is that player's body. */
  playerId: string | undefined;
}

/** What happened to an entity, and the entries that use its name. */
export function History({ inspection, entity, playerId }: Props) {
  const { showsMentions } = inspection.selection;
  const tab = showsMentions.value ? "Mentions" : "Events";
  const hour = inspection.playback.hour.value;
  const explanation = hour.explanation.value;
  const events = useMemo(
    () => eventsOf(entity, playerId, explanation?.events ?? []),
    [entity, playerId, explanation],
  );
  if (!explanation) return <p>{hour.explanationError.value ?? "Loading its events…"}</p>;

  const mentions = explanation.entities.find(({ id }) => id === entity)?.mentions ?? [];
  const lists = { Events: events, Mentions: mentions };
  const list = { heightOf: rowHeight, label: tab, class: "inspector-list" };
  return (
    <>
      <div class="tabs inspector-tabs">
        {(["Events", "Mentions"] as const).map((name) => (
          <button
            key={name}
            type="button"
            aria-pressed={tab === name}
            onClick={() => {
              showsMentions.value = name === "Mentions";
            }}
          >
            {name} <span>{lists[name].length}</span>
          </button>
        ))}
      </div>
      {lists[tab].length === 0 ? (
        <p>{tab === "Events" ? "Nothing happened to it." : "No entry uses its name."}</p>
      ) : tab === "Events" ? (
        <LongList {...list} items={events}>
          {(event) => <EventRow inspection={inspection} event={event} />}
        </LongList>
      ) : (
        <LongList {...list} items={mentions}>
          {(mention) => <MentionRow inspection={inspection} {...mention} />}
        </LongList>
      )}
    </>
  );
}

function EventRow({ inspection, event }: { inspection: Inspection; event: WorldEvent }) {
  const { playback, selection } = inspection;
  const { t, text, doubt } = event;
  const openCall = callOpener(inspection, event);
  return (
    <div class="inspector-row">
      <Moment t={t} text={text} onClick={() => chooseEvent(playback, selection, event)} />
      {openCall && (
        <IconButton
          icon={Wrench}
          label="Open the tool call behind it"
          onClick={() => {
            void playback.seek(t);
            openCall();
          }}
        />
      )}
      {doubt && (
        <span role="img" title={`The cause is uncertain. ${UNCERTAIN_REASONS[doubt]}`}>
          <CircleQuestionMark size={14} />
        </span>
      )}
    </div>
  );
}

function MentionRow({
  inspection,
  entry,
  t,
}: {
  inspection: Inspection;
  entry: number;
  t: number;
}) {
  const { playback, selection } = inspection;
  const row = playback.hour.value.entry(entry);
  const visit = () => {
    void playback.seek(t);
    selection.showEntry(entry);
  };
  return (
    <div class="inspector-row">
      <Moment t={t} text={row ? showControlCharacters(row.text) : "…"} onClick={visit} />
    </div>
  );
}

function Moment({ t, text, onClick }: { t: number; text: string; onClick(): void }) {
  return (
    <button type="button" title={text} onClick={onClick}>
      <time>{formatClock(t)}</time> <span>{text}</span>
    </button>
  );
}
