/** Turns an answer into what the run page's heat map draws. */

import type { Combined, RunFigures } from "../../api/schema";
import { type Answer, asText, momentUrl } from "./answer";
import { ROW_COUNT } from "./view";

/** Each cell is an element, so a far larger map would stall the page. */
const MAX_CELLS = 20_000;

export interface HourValue {
  run: string;
  agent: string;
  hour: number;
  value: number | null;
}

/** A column's total for each hour that the rows name. */
export function hourValues(answer: Answer, column: string, onlyRun?: string): HourValue[] {
  const hours = new Map<string, HourValue>();
  for (const row of answer.rows) {
    const cell = (name: string) => row[answer.columns.indexOf(name)];
    const linked = momentUrl(answer, row)?.split("/")[2];
    const [run, agent, hour] = [cell("run") ?? onlyRun ?? linked, cell("agent"), cell("hour")];
    if (typeof run !== "string" || typeof agent !== "string" || typeof hour !== "number") continue;
    const key = JSON.stringify([run, agent, hour]);
    const own = hours.get(key) ?? { run, agent, hour, value: null };
    const value = column === ROW_COUNT ? 1 : cell(column);
    if (typeof value === "number") own.value = (own.value ?? 0) + value;
    hours.set(key, own);
  }
  return [...hours.values()];
}

/** Why these hours make no heat map, if they do not. */
export function heatMapObstacle(hours: HourValue[]): string | undefined {
  const count = (key: (hour: HourValue) => unknown) => new Set(hours.map(key)).size;
  if (!hours.length) return "A heat map needs the columns run, agent and hour.";
  if (count(({ run, agent }) => `${run}/${agent}`) * count(({ hour }) => hour) > MAX_CELLS) {
    return `A heat map holds at most ${MAX_CELLS.toLocaleString("en")} cells.`;
  }
}

/** `hours` are of one run. */
export function asFigures(hours: HourValue[], column: string): RunFigures {
  const agents = [...new Set(hours.map(({ agent }) => agent))].sort();
  const columns = [...new Set(hours.map(({ hour }) => hour))].sort((a, b) => a - b);
  const whole = combined(hours);
  const ofAgent = (name: string) => {
    const own = combined(hours.filter(({ agent }) => agent === name));
    const hasShare = own.value !== null && hours.every(({ value }) => (value ?? 0) >= 0);
    return { ...own, share: hasShare && whole.value ? Number(own.value) / whole.value : null };
  };
  return {
    agents,
    columns,
    names: Object.fromEntries(agents.map((agent) => [agent, { title: asText(agent), player: "" }])),
    hours: hours.map(({ agent, hour }) => ({ agent, hour, summary: "" })),
    measures: [
      {
        ...whole,
        key: "answer",
        label: asText(column),
        group: "Saved",
        definition: "",
        unit: hours.every(({ value }) => Number.isInteger(value ?? 0)) ? "count" : "number",
        combination: "Total",
        hours: hours.map(({ value }) => value),
        agents: agents.map(ofAgent),
        columns: columns.map((number) => combined(hours.filter(({ hour }) => hour === number))),
        partial_hours: [],
      },
    ],
    unpriced: [],
    left_out: "",
    missing_subagents: 0,
  };
}

function combined(hours: HourValue[]): Combined {
  const values = hours.flatMap(({ value }) => value ?? []).sort((a, b) => a - b);
  if (!values.length) return { value: null, median: null, mean: null };
  const value = values.reduce((sum, each) => sum + each);
  const middle = (values.length - 1) / 2;
  const median = (values[Math.floor(middle)] + values[Math.ceil(middle)]) / 2;
  return { value, median, mean: value / values.length };
}
