import "./ranking.css";
import { useState } from "preact/hooks";
import type { RunFigures } from "../../api/schema";
import { pageUrl } from "../../api/urls";
import { Picker } from "../../ui/picker";
import { formatExact, largest } from "./figures";
import { type Grid, rankHours } from "./grid";

const SHOWN_AT_FIRST = 5;

interface Props {
  run: string;
  figures: RunFigures;
  grid: Grid;
  lowestFirst: boolean;
  onOrder(lowestFirst: boolean): void;
}

/** The hours in order of the chosen measure. */
export function Ranking({ run, figures, grid, lowestFirst, onOrder }: Props) {
  const [showsAll, setShowsAll] = useState(false);
  const { label, unit, hours } = grid.measure;
  const ranked = rankHours(grid, lowestFirst);
  const most = largest(hours);
  if (ranked.length < 2) return null;
  return (
    <section class="section-card ranking" aria-label="Ranking">
      <header>
        <h2>Hours ranked</h2>
        <Picker
          label="Order"
          options={[false, true]}
          value={lowestFirst}
          format={(lowest) => (lowest ? "Lowest first" : "Highest first")}
          onPick={onOrder}
        />
      </header>
      <p class="definition">{label}</p>
      <ol>
        {ranked.slice(0, showsAll ? undefined : SHOWN_AT_FIRST).map((cell) => (
          <li key={cell.index} value={cell.rank}>
            <small>{cell.rank}</small>
            <a href={pageUrl("replay", { run, ...cell })}>
              {figures.names[cell.agent].title} · hour {cell.hour}
            </a>
            <span>{formatExact(cell.value, unit, cell.partial)}</span>
            <span class="bar" style={{ "--part": most ? Math.max(0, cell.value / most) : 0 }} />
            <small class="ranking-summary">{figures.hours[cell.index].summary}</small>
          </li>
        ))}
      </ol>
      {ranked.length > SHOWN_AT_FIRST && (
        <button type="button" class="button" onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? "Show fewer" : `Show all ${ranked.length}`}
        </button>
      )}
    </section>
  );
}
