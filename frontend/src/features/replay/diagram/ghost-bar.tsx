import { Ghost, X } from "lucide-preact";
import { toMillisecond } from "../../../playback/playback";
import { type Loadable, useLoadable } from "../../../ui/async";
import { formatClock } from "../../../ui/format";
import { IconButton } from "../../../ui/icon-button";
import { Picker } from "../../../ui/picker";
import { moment } from "../codecs";
import type { GhostChoice } from "../panels/selection";
import type { Viewer } from "../viewer";
import type { GhostHour } from "./ghost-hour";

interface Props {
  viewer: Viewer;
  choice: GhostChoice;
  loading: Loadable<GhostHour>;
}

/** Chooses the ghost's hour, and which of its moments goes with the playhead. */
export function GhostBar({ viewer, choice, loading }: Props) {
  const { playback, selection, manifest } = viewer;
  const agent = manifest.agents.find(({ name }) => name === choice.agent) ?? manifest.agents[0];
  const hour = loading.value?.hour;
  const events = useLoadable(hour && (() => hour.source.explanation()), [hour]).value?.events;
  const own = events?.filter(({ player }) => player === (hour?.manifest.world?.player ?? player));
  const change = (changes: Partial<GhostChoice>) => {
    selection.ghost.value = { ...choice, ...changes };
  };
  const startFrom = (from: number) => change({ from, at: toMillisecond(playback.time.peek()) });

  function onTyped(input: HTMLInputElement): void {
    const from = moment.read(input.value.trim());
    input.setCustomValidity(from === undefined ? "Write a time as 12:34.5, or in seconds." : "");
    if (input.reportValidity() && from !== undefined) startFrom(from);
  }

  const problem = loading.error ?? hour?.error.value;
  return (
    <section class="diagram-bar" aria-label="Ghost" aria-busy={loading.busy}>
      <Ghost size={14} />
      <div class="ghost-fields">
        {agent && (
          <>
            <Picker
              label="Ghost’s agent"
              options={manifest.agents}
              value={agent}
              format={({ name, title }) => title ?? name}
              onPick={({ name, hours }) =>
                change({ agent: name, hour: hours.includes(choice.hour) ? choice.hour : hours[0] })
              }
            />
            <Picker
              label="Ghost’s hour"
              options={agent.hours}
              value={choice.hour}
              format={(number) => `Hour ${number}`}
              onPick={(number) => change({ hour: number })}
            />
          </>
        )}
        {problem ? (
          <p role="alert">{problem}</p>
        ) : (
          <>
            <input
              key={choice.from}
              aria-label="Ghost’s moment"
              title="The moment of its hour that goes with the playhead"
              defaultValue={formatClock(choice.from, 1)}
              autocomplete="off"
              onChange={(event) => onTyped(event.currentTarget)}
            />
            <button
              type="button"
              class="text-button"
              title="Start it at the playhead"
              onClick={() => startFrom(choice.from)}
            >
              at {formatClock(choice.at, 1)}
            </button>
            {own && own.length > 0 && (
              <Picker
                label="Start the ghost from an event"
                options={[null, ...own]}
                value={null}
                format={(event) =>
                  event ? `${formatClock(event.t)} ${event.text}` : "From an event"
                }
                onPick={(event) => event && startFrom(event.t)}
              />
            )}
          </>
        )}
      </div>
      <IconButton
        icon={X}
        label="Close the ghost"
        onClick={() => {
          selection.ghost.value = null;
        }}
      />
    </section>
  );
}
