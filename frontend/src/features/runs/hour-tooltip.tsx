import "./hour-tooltip.css";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { RunFigures } from "../../api/schema";
import { clamp } from "../../ui/clamp";
import { formatExact } from "./figures";
import type { Cell, Grid } from "./grid";

const ALWAYS_SHOWN = [
  "duration",
  "tool_calls",
  "subagent_tool_calls",
  "idle_replies",
  "actions",
  "chat_messages",
  "cost",
  "own_cost",
  "subagent_cost",
];
const GAP = 8;

export interface Hovered {
  cell: Cell;
  element: HTMLElement;
  touched?: boolean;
}

interface Props extends Hovered {
  figures: RunFigures;
  grid: Grid;
}

/** One hour's figures, beside its cell. */
export function HourTooltip({ cell, element, touched, figures, grid: { measure } }: Props) {
  const tip = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const own = tip.current;
    const frame = own?.offsetParent?.getBoundingClientRect();
    if (!own || !frame) return;
    const at = element.getBoundingClientRect();
    const left = (at.left + at.right - own.offsetWidth) / 2 - frame.left;
    const fitsBelow = at.bottom + GAP + own.offsetHeight < innerHeight;
    const top = fitsBelow ? at.bottom + GAP : at.top - GAP - own.offsetHeight;
    own.style.left = `${clamp(left, 0, frame.width - own.offsetWidth)}px`;
    own.style.top = `${top - frame.top}px`;
  });

  const others = figures.measures.filter(
    ({ key, hours }) => key !== measure.key && ALWAYS_SHOWN.includes(key) && hours[cell.index],
  );
  const { summary } = figures.hours[cell.index];
  return (
    <div ref={tip} class="hour-tooltip" role="tooltip">
      <strong>
        {figures.names[cell.agent].title} · hour {cell.hour}
      </strong>
      <dl>
        {[measure, ...others].map(({ key, label, unit, hours, partial_hours }) => (
          <div key={key}>
            <dt>{label}</dt>
            <dd>
              {hours[cell.index] === null
                ? "No figure"
                : formatExact(hours[cell.index], unit, partial_hours.includes(cell.index))}
            </dd>
          </div>
        ))}
      </dl>
      {summary && <p>{summary}</p>}
      {touched && <p class="hour-tooltip-hint">Tap again to watch</p>}
    </div>
  );
}
