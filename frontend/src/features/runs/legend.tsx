import "./legend.css";
import { formatShort } from "./figures";
import type { Grid } from "./grid";

export function Legend({ grid: { scale, measure, rows } }: { grid: Grid }) {
  const cells = rows.flatMap((row) => row.cells);
  return (
    <div class="legend">
      <ol aria-label="Legend">
        {scale.ticks.map((tick) => (
          <li key={tick}>
            <span class="heat-cell" data-shade={scale.shade(tick)} />
            {tick === scale.bottom ? tick : `≤ ${formatShort(tick, measure.unit)}`}
          </li>
        ))}
      </ol>
      {cells.some((cell) => cell?.value === null) && (
        <p>
          <span class="heat-cell" data-shade="unknown" /> No figure
        </p>
      )}
      {cells.includes(undefined) && (
        <p>
          <span class="heat-cell missing" /> No such hour
        </p>
      )}
    </div>
  );
}
