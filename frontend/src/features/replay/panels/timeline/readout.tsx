import type { ReadonlySignal } from "@preact/signals";
import { Moon } from "lucide-preact";
import type { Span } from "../../../../playback/types";
import { formatClock, formatDuration } from "../../../../ui/format";
import { reveal } from "../../../../ui/reveal";
import { type FilledLane, markNear } from "./lanes";
import type { Zoom } from "./zoom";

/** How near the pointer must be to a mark. */
const REACH_PX = 4;

interface Props {
  hover: ReadonlySignal<number | null>;
  width: ReadonlySignal<number>;
  zoom: Zoom;
  lanes: ReadonlySignal<FilledLane[]>;
  idle: ReadonlySignal<Span[]>;
}

/** The moment under the pointer, and what each lane has there. */
export function Readout({ hover, width, zoom, lanes, idle }: Props) {
  const share = hover.value;
  if (share === null) return null;

  const t = zoom.timeAt(share);
  const secondsPerPixel = zoom.view.span / width.value;
  const rest = idle.value.find(([start, end]) => start <= t && t <= end);
  return (
    <div class="timeline-hover" style={{ "--at": `${share * width.value}px` }}>
      <div class="readout" role="tooltip">
        <time>{formatClock(t, secondsPerPixel < 0.02 ? 2 : secondsPerPixel < 0.5 ? 1 : 0)}</time>
        {lanes.value.map(({ name, icon: Icon, color, marks }) => {
          const mark = markNear(marks, t, REACH_PX * secondsPerPixel);
          return (
            mark && (
              <p key={name}>
                <Icon
                  size={12}
                  style={{ color: mark.tone === "alert" ? "var(--danger)" : color }}
                />
                <b>{mark.title}</b>
                <span>{reveal(mark.detail ?? formatDuration(mark.end - mark.start))}</span>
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
