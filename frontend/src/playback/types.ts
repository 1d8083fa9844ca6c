/** What the server tells a player. Every time is in seconds on the hour's clock. */

export type Vec3 = readonly [x: number, y: number, z: number];
export type Span = readonly [start: number, end: number];

/** Everything about an entity but its pose. */
export interface Look {
  /** Block, Ball, Cylinder, Wedge or Ring, unless the world overrides it with free text. */
  shape: string;
  size: Vec3;
  role: string;
  material: string;
  /** sRGB, from 0 to 1. */
  color: Vec3;
  visible: boolean;
  transparency: number;
  anchored: boolean;
  casts_shadow: boolean;
  /** Set when the entity is a player's body. */
  player?: { id: string; name: string };
  /** Lines of a floating label. */
  label?: string[];
  attributes?: Record<string, unknown>;
}

export type EntryKind =
  "user" | "assistant" | "thinking" | "tool" | "keep_going" | "harness" | "compaction" | "error";

/** An entry as the transcript lists it. */
export interface EntryRow {
  /** It never changes, so it says nothing about order. */
  id: number;
  /** Its place in the transcript, from 0, where that is not its id. */
  place?: number;
  /** Negative if it was written before the recording began. */
  t: number;
  kind: EntryKind;
  /** For a tool call, a one-line summary. */
  text: string;
  /** The text is only the start; `Source.entry` has all of it. */
  cut?: true;
  /** A tool's name, or what sort of harness message or error this is. */
  label?: string;
  /** Part of a reply that says next to nothing and calls no tool. */
  idle?: true;
  /** When a tool call returned; absent if it never did. */
  end?: number;
  failed?: true;
  /** In a clip: its result or its text is left out, since it may tell of what came later. */
  withheld?: true;
  /** How many images it holds. */
  images?: number;
  /** The files that a tool call changed, with line counts. */
  edits?: { path: string; added: number; removed: number }[];
  /** The subagent whose entry this is. */
  subagent?: string;
  /** The id of the call that started or resumed that subagent. */
  parent?: number;
  /** How many subagents a tool call started or resumed. */
  subagents?: number;
  /** The conversation was later taken back to a point before it. */
  rewound?: true;
}

export interface FileEdit {
  path: string;
  action: "write" | "append" | "replace" | "delete";
  content?: string;
  replacements?: [old: string, replacement: string, everywhere: boolean, line: number][];
  /** The whole file beforehand, where the agent's program logged it. */
  original?: string;
  creates?: true;
  moved_to?: string;
}

/** An entry in full. */
export interface EntryDetail extends EntryRow {
  /** A tool call's exact arguments: JSON, or the text of a free-form call. */
  input?: unknown;
  /** The same as text, with every number and key as it was. */
  input_text?: string;
  /** Null if the call never returned. */
  result?: string | null;
  changes?: FileEdit[];
  image_urls?: string[];
  model?: string;
}

/** A file's content from `t` until its next version. Versions come in time order. */
export interface FileVersion {
  path: string;
  /** Null for the state in which the hour or the clip starts. */
  t: number | null;
  /** Names the content, for `Source.blobUrl`; null once the file is deleted. */
  blob: string | null;
  size: number;
  /**
   * - `start`: known to be what the hour started with.
   * - `assumed`: the start is unknown, so this is the snapshot from the hour's end.
   * - `edit`: made at `t`, by the tool call `entry` where that is known. With no `t`, before a clip.
   * - `snapshot`: found at the hour's end; the time of the change is unknown.
   */
  origin: "start" | "assumed" | "edit" | "snapshot";
  entry: number | null;
}

export interface ChatMessage {
  t: number;
  /** The speaker's player id. */
  player: string;
  name: string;
  text: string;
}

export interface Action {
  t: number;
  player: string;
  type: string;
  data: unknown;
}

export interface Companion {
  name: string;
  /** Its own number for this hour. */
  hour: number;
  /** The replay page of that hour. */
  url: string;
  /** The name of its player, where that is known. */
  player: string | null;
}

/** The small facts about an hour, which arrive with the page. */
export interface Manifest {
  run: { name: string; title: string; url: string; scripted: boolean };
  /** A `title` is the name as the agent's files spell it. */
  agent: { name: string; title?: string; url: string };
  hour: number;
  /** The replay page. */
  url: string;
  /** The hour's root in the HTTP API. */
  api: string;
  socket: string;
  /** Changes whenever an import changes the hour. */
  revision: string;
  /** Where the timeline begins, in a clip. `duration` is always where it ends. */
  start?: number;
  duration: number;
  /** Null without a recording. */
  world: {
    name: string;
    /** Where each chunk starts. */
    chunks: number[];
    /** Which player this agent is, where that is known. */
    player: string | null;
  } | null;
  /** Null without a transcript. */
  transcript: {
    program: "claude" | "codex" | "kimi";
    version: string;
    models: string[];
    entries: number;
    /** The time of each page's first entry. */
    pages: number[];
  } | null;
  /** Whether the hour came with a snapshot of its workspace. */
  snapshot: boolean;
  /** What a viewer should know about this hour's data, a sentence each. */
  notes: string[];
  /** In a clip, the panel that each note is about. */
  note_panels?: Record<string, string>;
  /** The run's agents, each with the hours it has. An hour's page is `${url}/${hour}`. */
  agents: { name: string; title?: string; url: string; hours: number[] }[];
  /** The agents on this recording, this one among them. Empty if it was alone; absent in a clip. */
  company?: Companion[];
}

/** What the timeline and the workspace need of the whole hour, loaded after the first frame. */
export interface Overview {
  /** When a player's body moved, and when anything else did. */
  movement: { players: Span[]; objects: Span[] };
  /** Stretches in which nothing moved and the agent said and did nothing of note. */
  idle: Span[];
  actions: Action[];
  chat: ChatMessage[];
  files: FileVersion[];
  /** Each player's name, by its id. */
  players?: Record<string, string>;
}
