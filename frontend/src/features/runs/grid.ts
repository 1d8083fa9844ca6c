import type { Breakdown, Combined, RunFigures } from "../../api/schema";
import { largest } from "./figures";
import { evenScale, growingScale, type Scale } from "./scale";

export interface Cell {
  /** Its place in the run's `hours`. */
  index: number;
  agent: string;
  hour: number;
  value: number | null;
  partial: boolean;
}

export interface Row extends Combined {
  agent: string;
  title: string;
  player: string;
  share: number | null;
  /** One for each column, undefined where the agent has no such hour. */
  cells: (Cell | undefined)[];
}

/** One measure, laid out as agents by hours. */
export interface Grid {
  measure: Breakdown;
  columns: number[];
  rows: Row[];
  /** For the chart. */
  axis: Scale;
  /** For the colours. */
  scale: Scale;
}

export function layOut(figures: RunFigures, measure: Breakdown, ranked: boolean): Grid {
  const partial = new Set(measure.partial_hours);
  const cells = new Map(
    figures.hours.map(({ agent, hour }, index) => [
      `${agent}/${hour}`,
      { index, agent, hour, value: measure.hours[index], partial: partial.has(index) },
    ]),
  );
  const rows = figures.agents.map((agent, place) => ({
    agent,
    ...figures.names[agent],
    ...measure.agents[place],
    cells: figures.columns.map((hour) => cells.get(`${agent}/${hour}`)),
  }));
  if (ranked) rows.sort((a, b) => (b.value ?? -Number.MAX_VALUE) - (a.value ?? -Number.MAX_VALUE));
  const least = -largest(measure.hours.map((value) => -(value ?? 0)));
  const axis = evenScale(largest(measure.hours), measure.unit, least);
  const scale = least < 0 ? axis : (growingScale(measure.hours, measure.unit) ?? axis);
  return { measure, columns: figures.columns, rows, axis, scale };
}

/** The hours that have a figure, in its order. Equal figures share a rank. */
export function rankHours({ rows }: Grid, lowestFirst: boolean) {
  const known = rows
    .flatMap(({ cells }) => cells)
    .flatMap((cell) => (cell && cell.value !== null ? [{ ...cell, value: cell.value }] : []))
    .sort((a, b) => (lowestFirst ? a.value - b.value : b.value - a.value) || a.index - b.index);
  const values = known.map(({ value }) => value);
  return known.map((cell) => ({ ...cell, rank: values.indexOf(cell.value) + 1 }));
}

/** The cell that a key leads to, passing over missing hours. */
export function cellAfterKey({ rows, columns }: Grid, from: Cell, key: string): Cell | undefined {
  const y = rows.findIndex(({ agent }) => agent === from.agent);
  const x = columns.indexOf(from.hour);
  const [across, down] = [rows[y].cells, rows.map(({ cells }) => cells[x])];
  const ways: Record<string, (Cell | undefined)[]> = {
    ArrowLeft: across.slice(0, x).reverse(),
    ArrowRight: across.slice(x + 1),
    ArrowUp: down.slice(0, y).reverse(),
    ArrowDown: down.slice(y + 1),
    Home: across,
    End: [...across].reverse(),
  };
  return key in ways ? (ways[key].find(Boolean) ?? from) : undefined;
}
