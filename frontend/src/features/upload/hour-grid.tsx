import { CircleAlert, CircleMinus, CirclePause, Clock, LoaderCircle, Play } from "lucide-preact";
import type { HourProgress } from "../../api/schema";

const STATUS_LABELS = {
  queued: [Clock, "waiting"],
  running: [LoaderCircle, "importing"],
  cancelled: [CirclePause, "cancelled"],
  failed: [CircleAlert, "failed"],
  imported: [Play, "imported"],
  extended: [Play, "extended"],
  unchanged: [Play, "already in the library"],
  removed: [CircleMinus, "no longer there"],
} as const;

/** A row for each agent. An hour turns into a link as soon as it is in. */
export function HourGrid({ hours }: { hours: HourProgress[] }) {
  const agents = [...new Set(hours.map((hour) => hour.agent))].sort();
  return (
    <dl class="hour-grid">
      {agents.map((agent) => (
        <div key={agent}>
          <dt>{agent}</dt>
          <dd>
            {hours
              .filter((hour) => hour.agent === agent)
              .sort((a, b) => a.hour - b.hour)
              .map((hour) => (
                <HourTile key={hour.hour} {...hour} />
              ))}
          </dd>
        </div>
      ))}
    </dl>
  );
}

function HourTile({ agent, hour, status, url }: HourProgress) {
  const [Icon, state] = STATUS_LABELS[status];
  return (
    <a class="hour-tile" data-status={status} href={url || undefined} title={state}>
      <Icon size={13} class={status === "running" ? "spinning" : ""} />
      Hour {hour}
      <span class="visually-hidden">
        {" "}
        of {agent}, {state}
      </span>
    </a>
  );
}
