import "./events-panel.css";
import { useComputed } from "@preact/signals";
import { CircleAlert } from "lucide-preact";
import { useMemo } from "preact/hooks";
import type { Explanation, WorldEvent } from "../../../../api/schema";
import { Loading } from "../../../../ui/content/controls";
import type { EventFilter, Selection } from "../selection";
import { PlayheadFollower } from "../timed-list/playhead-follower";
import { TimedList } from "../timed-list/timed-list";
import { chooseEvent, isInLeadIn, LEAD_IN } from "./choose-event";
import { EventRow } from "./event-row";
import { type HourSummaryProps, HourSummaryView } from "./hour-summary";
import { EVENT_KINDS, type EventOrAction } from "./labels";

export function EventsPanel(props: Omit<HourSummaryProps, "explanation">) {
  const hour = props.playback.hour.value;
  const explanation = hour.explanation.value;
  const error = hour.explanationError.value;
  if (explanation) return <Events {...props} explanation={explanation} />;
  if (!error) return <Loading />;
  return (
    <div class="empty">
      <CircleAlert />
      <strong>The events could not be loaded</strong>
      <p>{error}</p>
    </div>
  );
}

function Events(props: HourSummaryProps) {
  const { selection, explanation } = props;
  const offered = useMemo(() => filtersOf(explanation), [explanation]);
  // The filter is kept from hour to hour, and this one may have nothing of its kind.
  const filter = offered.find(({ key }) => key === selection.eventFilter.value) ?? offered[0];

  return (
    <div class="events">
      <HourSummaryView {...props} />
      {offered.length > 1 && <Filters selection={selection} offered={offered} chosen={filter} />}
      {filter.items.length > 0 ? (
        <EventList key={filter.key} {...props} filter={filter} />
      ) : (
        <div class="empty">
          <strong>No events</strong>
          <p>Nothing was picked up, thrown, built or climbed, and nobody jumped or fell.</p>
        </div>
      )}
    </div>
  );
}

interface Filter {
  key: EventFilter;
  title: string;
  items: readonly EventOrAction[];
}

function filtersOf({ events, actions }: Explanation): Filter[] {
  const kinds = Object.entries(EVENT_KINDS).map(([key, { plural }]) => ({
    key: key as WorldEvent["kind"],
    title: plural,
    items: events.filter(({ kind }) => kind === key),
  }));
  const failures = actions.filter(({ failed }) => failed !== undefined);
  const narrower: Filter[] = [
    ...kinds,
    { key: "failed", title: "Failed attempts", items: failures },
  ];
  return [
    { key: null, title: "All", items: events },
    ...narrower.filter(({ items }) => items.length > 0),
  ];
}

interface FiltersProps {
  selection: Selection;
  offered: Filter[];
  chosen: Filter;
}

function Filters({ selection, offered, chosen }: FiltersProps) {
  return (
    <fieldset class="view-choice event-filters" aria-label="Kind of event">
      {offered.map(({ key, title, items }) => (
        <button
          key={title}
          type="button"
          data-filter={key}
          aria-pressed={key === chosen.key}
          onClick={() => {
            selection.eventFilter.value = key;
            selection.eventsPlace.follow();
          }}
        >
          {title} <span>{items.length.toLocaleString("en")}</span>
        </button>
      ))}
    </fieldset>
  );
}

function EventList({ filter: { key, items }, ...props }: HourSummaryProps & { filter: Filter }) {
  const { playback, selection } = props;
  const follower = useMemo(
    () => new PlayheadFollower(playback, selection.eventsPlace),
    [playback, selection],
  );
  const { attempt } = selection;
  const chosen = useComputed(() => {
    const id = key === "failed" ? attempt.value : selection.event.value;
    return items.findIndex((item) => item.id === id);
  });
  // The playhead stops just before the chosen row, but that row still counts as current.
  const current = useComputed(() => {
    const item = items[chosen.value];
    return item && isInLeadIn(playback.time.value, item) ? chosen.value : follower.indexIn(items);
  });

  function choose(item: EventOrAction): void {
    if ("kind" in item) chooseEvent(playback, selection, item);
    else {
      attempt.value = item.id;
      follower.seek(item.t - LEAD_IN);
    }
  }

  return (
    <TimedList
      follower={follower}
      label={key === "failed" ? "Failed attempts" : "Events"}
      rows={items}
      current={current.value}
      nameOf={({ id }) => String(id)}
      heightOf={() => 28}
    >
      {(item, when) => (
        <EventRow
          {...props}
          item={item}
          when={when}
          open={item === items[chosen.value]}
          onChoose={() => choose(item)}
        />
      )}
    </TimedList>
  );
}
