import "./lines.css";
import { playerColor } from "../../scene/player-color";
import { formatShort } from "./figures";
import type { Grid } from "./grid";

/** Up to this many agents get a colour each. More are grey, behind their median. */
const COLOURS = 4;

interface Props {
  grid: Grid;
  agent?: string;
  hour?: number;
}

/** Dash patterns for agents whose players have the same name, and so the same colour. */
const DASHES = ["none", "6 5", "1 5", "10 5 1 5"];

interface Series {
  name: string;
  /** It is faint without one. */
  style?: { "--stroke": string; "--dashes"?: string };
  values: (number | null)[];
}

/** In the order of drawing. Each agent has the colour that it has on the island. */
function seriesOf({ grid: { rows, measure }, agent }: Props): Series[] {
  const few = rows.length <= COLOURS;
  const inOrder = rows.toSorted((a, b) => (a.agent < b.agent ? -1 : 1));
  const colors = inOrder.map(({ player, title }) => playerColor(player || title));
  const agents = inOrder.map((row, place): Series => {
    const alike = few ? colors.slice(0, place).filter((color) => color === colors[place]) : [];
    const style = { "--stroke": colors[place], "--dashes": DASHES[alike.length] };
    const values = row.cells.map((cell) => cell?.value ?? null);
    return { name: row.title, style: few || row.agent === agent ? style : undefined, values };
  });
  const medians = measure.columns.map(({ median }) => median);
  const median = { name: "Median", style: { "--stroke": "var(--text)" }, values: medians };
  const hovered = agents[inOrder.findIndex((row) => row.agent === agent)];
  if (few) return agents;
  return [...agents.filter((series) => series !== hovered), median, ...(hovered ? [hovered] : [])];
}

/** A line through the middle of each column, which breaks where an hour has no figure. */
export function linePath(heights: (number | null)[]): string {
  const step = (y: number | null, x: number) =>
    y === null ? "" : `${(heights[x - 1] ?? null) === null ? "M" : "L"}${x + 0.5} ${y}h0`;
  return heights.map(step).join("");
}

export function Lines(props: Props) {
  const { measure, columns, axis } = props.grid;
  const y = (value: number) => 100 - (100 * (value - axis.bottom)) / (axis.top - axis.bottom);
  const hovered = columns.indexOf(props.hour ?? -1);
  return (
    <svg
      class="lines"
      viewBox={`0 0 ${columns.length} 100`}
      preserveAspectRatio="none"
      role="img"
      aria-label={`${measure.label} over the hours`}
    >
      {hovered >= 0 && <rect x={hovered} width={1} height={100} />}
      <path
        class="rules"
        d={axis.ticks.map((tick) => `M0 ${y(tick)}H${columns.length}`).join("")}
      />
      {seriesOf(props).map(({ style, values }, place) => {
        const path = linePath(values.map((value) => (value === null ? null : y(value))));
        return (
          <g key={place} class={style ? "series" : "series faint"} style={style}>
            <path d={path} />
            <path class="dots" d={path.replaceAll("L", "M")} />
          </g>
        );
      })}
    </svg>
  );
}

export function LinesAxis({ grid: { axis, measure } }: Props) {
  return (
    <div class="lines-axis" aria-hidden="true">
      {axis.ticks.map((tick) => (
        <span key={tick}>{tick ? formatShort(tick, measure.unit) : 0}</span>
      ))}
    </div>
  );
}

export function LinesKey(props: Props) {
  const series = seriesOf(props);
  const named = series.filter(({ style }) => style);
  return (
    <ul class="lines-key">
      {named.length < series.length && <Key name="Each agent" />}
      {named.map(({ name, style }, place) => (
        <Key key={place} name={name} style={style} />
      ))}
    </ul>
  );
}

function Key({ name, style }: Omit<Series, "values">) {
  return (
    <li>
      <svg class={style ? "series" : "series faint"} style={style} aria-hidden="true">
        <path d="M0 4H24" />
      </svg>
      {name}
    </li>
  );
}
