/** Reads and writes a search as a query string. */

import type { Hit, HourCount } from "../../api/schema";

export interface Scope {
  run?: string;
  agent?: string;
  hour?: number;
}

export const HIT_KINDS = {
  message: "Messages",
  thinking: "Thinking",
  call: "Calls",
  result: "Results",
  chat: "Chat",
  file: "Files",
  harness: "Harness",
  event: "Events",
  note: "Notes",
} satisfies Record<HitKind, string>;

export type HitKind = Hit["kind"];

const MATCH_MODES = ["word", "regex"] as const;

/** Each of these filters applies to some kinds of hit, and no hit passes two of them. */
const KINDS_BY_FILTER: Record<"tool" | "speaker" | "file", HitKind[]> = {
  tool: ["call", "result"],
  speaker: ["chat"],
  file: ["file"],
};

export interface SearchQuery extends Scope {
  q: string;
  /** Without it, any part of the text matches. */
  match?: (typeof MATCH_MODES)[number];
  kind?: HitKind;
  tool?: string;
  speaker?: string;
  file?: string;
  /** A range, such as `11-30`. */
  hours?: string;
  /** The cell picked among the counts, which narrows the list. */
  only?: Cell;
}

/** One agent's own hits in an hour or, with no agent, what others said and did there. */
export interface Cell extends Scope {
  run: string;
  hour: number;
}

export function writeSearchQuery(search: SearchQuery): string {
  const { q, match, run, agent, hour, hours, kind, tool, speaker, file, only: cell } = search;
  const only = cell && [cell.run, cell.agent, cell.hour].join("/");
  const pairs = Object.entries({
    q,
    match,
    run,
    agent,
    hour,
    hours,
    kind,
    tool,
    speaker,
    file,
    only,
  });
  const given = pairs.filter(([, value]) => value !== undefined && value !== "");
  return new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
}

export function readSearchQuery(queryString: string): SearchQuery {
  const query = new URLSearchParams(queryString);
  const text = (name: string) => query.get(name) || undefined;
  const [, run, agent, hour] = /^([^/]+)\/([^/]+)?\/(\d{1,9})$/.exec(text("only") ?? "") ?? [];
  return {
    q: text("q") ?? "",
    match: MATCH_MODES.find((mode) => mode === text("match")),
    run: text("run"),
    agent: text("agent"),
    hour: /^\d+$/.test(text("hour") ?? "") ? Number(text("hour")) : undefined,
    kind: (Object.keys(HIT_KINDS) as HitKind[]).find((kind) => kind === text("kind")),
    tool: text("tool"),
    speaker: text("speaker"),
    file: text("file"),
    hours: text("hours"),
    only: run ? { run, agent, hour: Number(hour) } : undefined,
  };
}

/** What the API is asked for the list of hits. */
export function hitsQuery({ only, ...search }: SearchQuery) {
  if (!only) return search;
  return { ...search, ...only, agent: only.agent ?? search.agent, heard: !only.agent };
}

/** How a cell is named to the reader. */
export function nameCell({ agent, hour }: Cell, counts: HourCount[]): string {
  const title = counts.find((count) => count.agent === agent)?.agent_title ?? agent;
  return `${title ?? "Others"}, hour ${hour}`;
}

export function hasTerms({ q, tool, speaker, file }: SearchQuery): boolean {
  return Boolean(q || tool || speaker || file);
}

/** The same search in another scope. */
export function inScope(search: SearchQuery, { run, agent, hour }: Scope = {}): SearchQuery {
  return { ...search, run, agent, hour };
}

/** The search with a part changed, and without the older filters that would leave it no hits. */
export function changeSearch(search: SearchQuery, part: Partial<SearchQuery>): SearchQuery {
  const changed = { ...search, only: undefined, ...part };
  const filters = Object.keys(KINDS_BY_FILTER) as (keyof typeof KINDS_BY_FILTER)[];
  const added = filters.find((filter) => part[filter]);
  for (const filter of filters) {
    const fitsKind = !changed.kind || KINDS_BY_FILTER[filter].includes(changed.kind);
    if (filter === added && !fitsKind) changed.kind = undefined;
    if (filter !== added && (added || (part.kind && !fitsKind))) changed[filter] = undefined;
  }
  return changed;
}

/** The scope and each wider one, by label. With `named`, labels say "Hour 3" and not "This hour". */
export function scopesAround({ run, agent, hour }: Scope, named = false): Map<string, Scope> {
  const scopes = new Map<string, Scope>();
  if (hour !== undefined) scopes.set(named ? `Hour ${hour}` : "This hour", { run, agent, hour });
  if (agent) scopes.set(named ? `Agent ${agent}` : "This agent", { run, agent });
  if (run) scopes.set(named ? `Run ${run}` : "This run", { run });
  return scopes.set("Everything", {});
}

export function isSameScope(a: Scope, b: Scope): boolean {
  return a.run === b.run && a.agent === b.agent && a.hour === b.hour;
}
