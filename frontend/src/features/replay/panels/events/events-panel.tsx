import "./events-panel.css";
import { useComputed } from "@preact/signals";
import { CircleAlert } from "lucide-preact";
import { useMemo } from "preact/hooks";
import type { Explanation, WorldEvent } from "../../../../api/schema";
import { Loading } from "../../../../ui/content/controls";
import type { EventFilter, Selection } from "../selection";
import { Follower } from "../timed-list/follower";
import { TimedList } from "../timed-list/timed-list";
import { chooseEvent, LEAD_IN, leadsInto } from "./choosing";
import { DeedRow } from "./deed-row";
import { type Deed, EVENT_KINDS } from "./deeds";
import { Glance, type GlanceProps } from "./glance";

export function EventsPanel(props: Omit<GlanceProps, "explanation">) {
  const hour = props.player.hour.value;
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

function Events(props: GlanceProps) {
  const { selection, explanation } = props;
  const offered = useMemo(() => filtersOf(explanation), [explanation]);
  // The filter is kept from hour to hour, and this one may have nothing of its kind.
  const filter = offered.find(({ key }) => key === selection.eventFilter.value) ?? offered[0];

  return (
    <div class="events">
      <Glance {...props} />
      {offered.length > 1 && <Filters selection={selection} offered={offered} chosen={filter} />}
      {filter.deeds.length > 0 ? (
        <DeedList key={filter.key} {...props} filter={filter} />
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
  deeds: readonly Deed[];
}

function filtersOf({ events, actions }: Explanation): Filter[] {
  const kinds = Object.entries(EVENT_KINDS).map(([key, { plural }]) => ({
    key: key as WorldEvent["kind"],
    title: plural,
    deeds: events.filter(({ kind }) => kind === key),
  }));
  const failures = actions.filter(({ failed }) => failed !== undefined);
  const narrower: Filter[] = [
    ...kinds,
    { key: "failed", title: "Failed attempts", deeds: failures },
  ];
  return [
    { key: null, title: "All", deeds: events },
    ...narrower.filter(({ deeds }) => deeds.length > 0),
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
      {offered.map(({ key, title, deeds }) => (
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
          {title} <span>{deeds.length.toLocaleString("en")}</span>
        </button>
      ))}
    </fieldset>
  );
}

function DeedList({ filter: { key, deeds }, ...props }: GlanceProps & { filter: Filter }) {
  const { player, selection } = props;
  const follower = useMemo(() => new Follower(player, selection.eventsPlace), [player, selection]);
  const { attempt } = selection;
  const chosen = useComputed(() => {
    const id = key === "failed" ? attempt.value : selection.event.value;
    return deeds.findIndex((deed) => deed.id === id);
  });
  // The playhead waits just before the one chosen, which is nonetheless where the reader is.
  const current = useComputed(() => {
    const deed = deeds[chosen.value];
    return deed && leadsInto(player.time.value, deed) ? chosen.value : follower.indexIn(deeds);
  });

  function choose(deed: Deed): void {
    if ("kind" in deed) chooseEvent(player, selection, deed);
    else {
      attempt.value = deed.id;
      follower.seek(deed.t - LEAD_IN);
    }
  }

  return (
    <TimedList
      follower={follower}
      label={key === "failed" ? "Failed attempts" : "Events"}
      rows={deeds}
      current={current.value}
      nameOf={({ id }) => String(id)}
      heightOf={() => 28}
    >
      {(deed, when) => (
        <DeedRow
          {...props}
          deed={deed}
          when={when}
          open={deed === deeds[chosen.value]}
          onChoose={() => choose(deed)}
        />
      )}
    </TimedList>
  );
}
