/** What is asked, as a query string. */

import type { Hit, HourCount } from "../../api/schema";

export interface Place {
  run?: string;
  agent?: string;
  hour?: number;
}

export const KINDS = {
  message: "Messages",
  thinking: "Thinking",
  call: "Calls",
  result: "Results",
  chat: "Chat",
  file: "Files",
  harness: "Harness",
} satisfies Record<Kind, string>;

export type Kind = Hit["kind"];

export interface Question extends Place {
  q: string;
  kind?: Kind;
  tool?: string;
  /** The cell picked among the counts, which narrows the list. */
  only?: Cell;
}

/** One agent's own hits in an hour or, with no agent, what others said in its chat. */
export interface Cell extends Place {
  run: string;
  hour: number;
}

export function writeQuestion({ q, run, agent, hour, kind, tool, only: cell }: Question): string {
  const only = cell && [cell.run, cell.agent, cell.hour].join("/");
  const pairs = Object.entries({ q, run, agent, hour, kind, tool, only });
  const given = pairs.filter(([, value]) => value !== undefined && value !== "");
  return new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
}

export function readQuestion(search: string): Question {
  const query = new URLSearchParams(search);
  const text = (name: string) => query.get(name) || undefined;
  const [, run, agent, hour] = /^([^/]+)\/([^/]+)?\/(\d{1,9})$/.exec(text("only") ?? "") ?? [];
  return {
    q: text("q") ?? "",
    run: text("run"),
    agent: text("agent"),
    hour: /^\d+$/.test(text("hour") ?? "") ? Number(text("hour")) : undefined,
    kind: (Object.keys(KINDS) as Kind[]).find((kind) => kind === text("kind")),
    tool: text("tool"),
    only: run ? { run, agent, hour: Number(hour) } : undefined,
  };
}

/** What the API is asked for the list of hits. */
export function hitsQuery({ only, ...question }: Question) {
  if (!only) return question;
  return { ...question, ...only, agent: only.agent ?? question.agent, heard: !only.agent };
}

/** How a cell is named to the reader. */
export function nameCell({ agent, hour }: Cell, counts: HourCount[]): string {
  const title = counts.find((count) => count.agent === agent)?.agent_title ?? agent;
  return `${title ?? "Others in chat"}, hour ${hour}`;
}

export function isAsked({ q, tool }: Question): boolean {
  return Boolean(q || tool);
}

/** The place itself and each wider one, by name. Seen from `afar`, "this" would say nothing. */
export function scopesAround({ run, agent, hour }: Place, afar = false): Map<string, Place> {
  const scopes = new Map<string, Place>();
  if (hour !== undefined) scopes.set(afar ? `Hour ${hour}` : "This hour", { run, agent, hour });
  if (agent) scopes.set(afar ? `Agent ${agent}` : "This agent", { run, agent });
  if (run) scopes.set(afar ? `Run ${run}` : "This run", { run });
  return scopes.set("Everything", {});
}

export function isSamePlace(a: Place, b: Place): boolean {
  return a.run === b.run && a.agent === b.agent && a.hour === b.hour;
}
