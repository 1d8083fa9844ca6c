import type { ManagedRun, RunLink } from "../upload/api";

export interface HourRow {
  number: number;
  url: string;
  duration: number;
  /** When it began, in epoch milliseconds. */
  began: number;
  parts: string[];
  clips: number;
}

export interface AgentRows {
  name: string;
  label: string;
  url: string;
  hours: HourRow[];
}

/** What a run holds, and the runs that its hours may go to. */
export interface RunContents {
  run: RunLink;
  agents: AgentRows[];
  runs: ManagedRun[];
  shared: boolean;
}

/** One hour of an agent, or without `hour`, all of them. */
export interface Chosen {
  agent: AgentRows;
  hour?: HourRow;
}

export const hoursOf = ({ agent, hour }: Chosen) => (hour ? [hour] : agent.hours);

export const nameOf = ({ agent, hour }: Chosen) =>
  hour ? `hour ${hour.number} of ${agent.label}` : agent.label;

export const routeOf = ({ agent, hour }: Chosen) => hour?.url ?? `${agent.url}/hours`;

export const isWholeRun = (chosen: Chosen, { agents }: RunContents) =>
  agents.length === 1 && hoursOf(chosen).length === chosen.agent.hours.length;
