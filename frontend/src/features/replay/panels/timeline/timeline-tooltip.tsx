import type { ReadonlySignal } from "@preact/signals";
import { Moon } from "lucide-preact";
import type { Span } from "../../../../playback/types";
import { showControlCharacters } from "../../../../ui/control-characters";
import { formatClock, formatDuration } from "../../../../ui/format";
import { type FilledLane, itemNear } from "./lanes";
import type { Zoom } from "./zoom";

/** How near the pointer must be to a lane's item. */
const REACH_PX = 4;

interface Props {
  hover: ReadonlySignal<number | null>;
  width: ReadonlySignal<number>;
  zoom: Zoom;
  lanes: ReadonlySignal<FilledLane[]>;
  idle: ReadonlySignal<Span[]>;
}

/** The moment under the pointer, and what each lane has there. */
export function TimelineTooltip({ hover, width, zoom, lanes, idle }: Props) {
  const fraction = hover.value;
  if (fraction === null) return null;

  const t = zoom.timeAt(fraction);
  const secondsPerPixel = zoom.view.span / width.value;
  const rest = idle.value.find(([start, end]) => start <= t && t <= end);
  return (
    <div class="timeline-hover" style={{ "--at": `${fraction * width.value}px` }}>
      <div class="timeline-tooltip" role="tooltip">
        <time>{formatClock(t, secondsPerPixel < 0.02 ? 2 : secondsPerPixel < 0.5 ? 1 : 0)}</time>
        {lanes.value.map(({ name, icon: Icon, color, items }) => {
          const item = itemNear(items, t, REACH_PX * secondsPerPixel);
          return (
            item && (
              <p key={name}>
                <Icon
                  size={12}
                  style={{ color: item.tone === "alert" ? "var(--danger)" : color }}
                />
                <b>{item.title}</b>
                <span>
                  {showControlCharacters(item.detail ?? formatDuration(item.end - item.start))}
                </span>
              </p>
            )
          );
        })}
        {rest && (
          <p>
            <Moon size={12} />
            <b>Idle</b>
            <span>{formatDuration(rest[1] - rest[0])}</span>
          </p>
        )}
      </div>
    </div>
  );
}
