import type { AgentRows, HourRow, RunContents } from "../../api/schema";

/** One hour of an agent, or without `hour`, all of them. */
export interface Chosen {
  agent: AgentRows;
  hour?: HourRow;
}

export const hoursOf = ({ agent, hour }: Chosen) => (hour ? [hour] : agent.hours);

export const nameOf = ({ agent, hour }: Chosen) =>
  hour ? `hour ${hour.number} of ${agent.label}` : agent.label;

export const isWholeRun = (chosen: Chosen, { agents }: RunContents) =>
  agents.length === 1 && hoursOf(chosen).length === chosen.agent.hours.length;
