import "./lines.css";
import { formatShort } from "./figures";
import type { Grid } from "./grid";

/** Up to this many agents get a colour each. More are grey, behind their median. */
const COLOURS = 4;

interface Props {
  grid: Grid;
  agent?: string;
  hour?: number;
}

interface Series {
  name: string;
  look: string;
  values: (number | null)[];
}

/** In the order of drawing. */
function seriesOf({ grid: { rows, measure }, agent }: Props): Series[] {
  const names = rows.map((row) => row.agent).sort();
  const few = rows.length <= COLOURS;
  const agents = rows.map((row) => ({
    name: row.agent,
    look: few ? `colour-${names.indexOf(row.agent)}` : row.agent === agent ? "colour-1" : "faint",
    values: row.cells.map((cell) => cell?.value ?? null),
  }));
  const median = { name: "Median", look: "colour-0", values: measure.columns.map((c) => c.median) };
  return [
    ...agents.filter(({ name }) => name !== agent),
    ...(few ? [] : [median]),
    ...agents.filter(({ name }) => name === agent),
  ];
}

/** A line through the middle of each column, which breaks where an hour has no figure. */
export function linePath(heights: (number | null)[]): string {
  const step = (y: number | null, x: number) =>
    y === null ? "" : `${(heights[x - 1] ?? null) === null ? "M" : "L"}${x + 0.5} ${y}h0`;
  return heights.map(step).join("");
}

export function Lines(props: Props) {
  const { measure, columns, scale } = props.grid;
  const y = (value: number) => 100 - (100 * value) / scale.top;
  const pointed = columns.indexOf(props.hour ?? -1);
  return (
    <svg
      class="lines"
      viewBox={`0 0 ${columns.length} 100`}
      preserveAspectRatio="none"
      role="img"
      aria-label={`${measure.label} over the hours`}
    >
      {pointed >= 0 && <rect x={pointed} width={1} height={100} />}
      <path
        class="rules"
        d={scale.ticks.map((tick) => `M0 ${y(tick)}H${columns.length}`).join("")}
      />
      {seriesOf(props).map(({ name, look, values }) => {
        const path = linePath(values.map((value) => (value === null ? null : y(value))));
        return (
          <g key={name} class={`series ${look}`}>
            <path d={path} />
            <path class="dots" d={path.replaceAll("L", "M")} />
          </g>
        );
      })}
    </svg>
  );
}

export function LinesAxis({ grid: { scale, measure } }: Props) {
  return (
    <div class="lines-axis" aria-hidden="true">
      {scale.ticks.map((tick) => (
        <span key={tick}>{tick ? formatShort(tick, measure.unit) : 0}</span>
      ))}
    </div>
  );
}

export function LinesKey(props: Props) {
  const series = seriesOf(props);
  const named = series.filter(({ look }) => look !== "faint");
  return (
    <ul class="lines-key">
      {named.length < series.length && <li class="series faint">Each agent</li>}
      {named
        .sort((a, b) => a.look.localeCompare(b.look))
        .map(({ name, look }) => (
          <li key={name} class={`series ${look}`}>
            {name}
          </li>
        ))}
    </ul>
  );
}
