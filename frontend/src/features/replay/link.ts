/** The one model of what a replay page shows, and the query string that stands for it. */

import { CAMERA_MODES } from "../../api/constants";
import type { CameraMode, Span, Vec3 } from "../../playback/types";
import * as codecs from "./codecs";
import {
  DIAGRAM_PARTS,
  type DiagramPart,
  type EventFilter,
  FILE_VIEWS,
  type FileViewName,
  type GhostChoice,
  PANEL_NAMES,
  type PanelName,
  USUAL_DIAGRAM_PARTS,
} from "./panels/selection";

export const DEFAULT_CAMERA: CameraMode = "follow";

/** A view of an hour. The parts with no comment are those of `Selection`. */
export interface Link {
  /** Null means the moment of `entry`. */
  t: number | null;
  /** The playhead keeps to the live edge, whatever `t` is. */
  live: boolean;
  loop: Span | null;
  speed: number;
  skipIdle: boolean;
  /** The stretch that the timeline shows, or null for the whole hour. */
  zoom: Span | null;
  camera: CameraMode;
  /** Where the user has put the camera, in the format of `scene/pose.ts`. */
  pose: string | null;
  /** Every agent's transcript is shown. */
  together: boolean;
  panel: PanelName;
  find: string | null;
  findsWholeWords: boolean;

  entry: number | null;
  alsoOpen: readonly string[];
  unfolded: readonly string[];
  transcriptPlace: string | null;
  chatPlace: string | null;

  event: number | null;
  /** The camera has yet to turn to that event. */
  framesEvent: boolean;
  attempt: number | null;
  eventFilter: EventFilter;
  eventsPlace: string | null;

  file: string | null;
  line: number | null;
  fileView: FileViewName;
  change: number | "none" | null;
  showsFileEnd: boolean;

  entity: number | null;
  showsMentions: boolean;
  showsTrail: boolean;
  showsAims: boolean;
  measured: readonly Vec3[] | null;
  diagram: Span | null;
  diagramParts: readonly DiagramPart[];
  ghost: GhostChoice | null;
}

/** A view with these parts, and defaults for the rest. */
export function linkTo(parts: Partial<Link>): Link {
  return { ...impliedBy(parts), ...parts };
}

function impliedBy(parts: Partial<Link>): Link {
  const { entry = null, event = null, pose = null, file = null, line = null } = parts;
  return {
    t: entry === null ? 0 : null,
    live: false,
    loop: null,
    speed: 1,
    skipIdle: false,
    zoom: null,
    camera: DEFAULT_CAMERA,
    pose: null,
    together: false,
    panel: file === null ? "transcript" : "workspace",
    find: null,
    findsWholeWords: false,
    entry: null,
    alsoOpen: [],
    unfolded: [],
    transcriptPlace: entry === null ? null : String(entry),
    chatPlace: null,
    event: null,
    framesEvent: event !== null && pose === null,
    attempt: null,
    eventFilter: null,
    eventsPlace: null,
    file: null,
    line: null,
    fileView: file === null || line === null ? "formatted" : "source",
    change: null,
    showsFileEnd: false,
    entity: null,
    showsMentions: false,
    showsTrail: true,
    showsAims: false,
    measured: null,
    diagram: null,
    diagramParts: USUAL_DIAGRAM_PARTS,
    ghost: null,
  };
}

/** The parts that opening a search hit keeps. */
export const VIEWING_PREFERENCES = [
  "speed",
  "skipIdle",
  "camera",
  "pose",
  "showsTrail",
  "showsAims",
] as const;
/** The parts that are kept when another hour or agent opens. */
export const ANY_HOUR = [
  ...VIEWING_PREFERENCES,
  "together",
  "panel",
  "eventFilter",
  "file",
  "fileView",
] as const;
/** The parts that are kept when another agent on the same recording opens. */
export const SAME_ISLAND = [
  ...ANY_HOUR,
  ...(["t", "live", "loop", "zoom", "chatPlace", "entity", "showsMentions", "measured"] as const),
  ...(["event", "framesEvent", "attempt", "eventsPlace"] as const),
  ...(["diagram", "diagramParts", "ghost"] as const),
];
/** The parts that are drawn over the island, and so belong in a picture of it. */
export const MARKS = [
  ...(["entity", "showsTrail", "showsAims", "measured"] as const),
  ...(["diagram", "diagramParts", "ghost"] as const),
];

export function partsOf(link: Link, parts: readonly (keyof Link)[]): Partial<Link> {
  return Object.fromEntries(parts.map((part) => [part, link[part]]));
}

/** `loop` takes two parameters: `end`, with `start` unless that is `t`. `live` is `t=live`. */
type Part = Exclude<keyof Link, "loop" | "live">;

const SWITCH = codecs.flag("1", "0");
const ROW = codecs.matching(/^(\S+\.)?\d+$/);
const PLACE = codecs.or(ROW, null, "now");

/** As in `agent02/3,120,45`. */
const GHOST: codecs.Codec<GhostChoice> = {
  read(given) {
    const [, agent, hour, ...moments] = /^(.+)\/(\d+),([^,]+),([^,]+)$/s.exec(given) ?? [];
    const [from, at] = moments.map(codecs.moment.read);
    return from === undefined || at === undefined
      ? undefined
      : { agent, hour: Number(hour), from, at };
  },
  write: ({ agent, hour, from, at }) => `${agent}/${hour},${[from, at].map(codecs.moment.write)}`,
};

/** Null is written only where the default may be something else. */
type Parameter<T> = [name: string, codecs.Codec<NonNullable<T>> | codecs.Codec<T>];

const PARAMETERS: { [P in Part]: Parameter<Link[P]> } = {
  t: ["t", codecs.moment],
  camera: ["cam", codecs.oneOf(CAMERA_MODES)],
  pose: ["pose", codecs.text],
  entry: ["entry", codecs.whole],
  alsoOpen: ["open", codecs.list(ROW, " ")],
  unfolded: ["unfold", codecs.list(ROW, " ")],
  transcriptPlace: ["row", PLACE],
  event: ["event", codecs.whole],
  framesEvent: ["frame", SWITCH],
  attempt: ["attempt", codecs.whole],
  eventFilter: ["kind", codecs.matching(/^[a-z]+$/) as codecs.Codec<EventFilter>],
  eventsPlace: ["event-row", PLACE],
  chatPlace: ["chat-row", PLACE],
  file: ["file", codecs.text],
  line: ["line", codecs.whole],
  fileView: ["view", codecs.oneOf(FILE_VIEWS)],
  change: ["change", codecs.or(codecs.whole, "none", "none")],
  showsFileEnd: ["version", codecs.flag("end", "now")],
  find: ["find", codecs.text],
  findsWholeWords: ["match", codecs.flag("word", "text")],
  panel: ["panel", codecs.oneOf(PANEL_NAMES)],
  together: ["agents", codecs.flag("all", "one")],
  entity: ["entity", codecs.whole],
  showsMentions: ["mentions", SWITCH],
  showsTrail: ["trail", SWITCH],
  showsAims: ["aims", SWITCH],
  measured: ["ruler", codecs.list(codecs.point, " ")],
  diagram: ["diagram", codecs.span],
  diagramParts: ["show", codecs.list(codecs.oneOf(DIAGRAM_PARTS), " ")],
  ghost: ["ghost", GHOST],
  speed: ["speed", codecs.positive],
  skipIdle: ["idle", codecs.flag("skip", "play")],
  zoom: ["zoom", codecs.span],
};

const PARTS = Object.entries(PARAMETERS) as [Part, [string, codecs.Codec<unknown>]][];

/** A value that makes no sense is read as if it were absent. */
export function readLink(search: string): Link {
  const query = new URLSearchParams(search);
  const read = <T>(name: string, codec: codecs.Codec<T>) => {
    const text = query.get(name);
    return text === null ? undefined : codec.read(text);
  };
  const parts = PARTS.map(([part, parameter]) => [part, read(...parameter)]);
  const link = linkTo(Object.fromEntries(parts.filter(([, value]) => value !== undefined)));
  const start = read("start", codecs.moment) ?? link.t ?? 0;
  const end = read("end", codecs.moment) ?? start;
  return { ...link, live: query.get("t") === "live", loop: end > start ? [start, end] : null };
}

/** `search` changed to describe `link`. What is implied is left out, and other parameters kept. */
export function writeLink(link: Link, search: string): string {
  const query = new URLSearchParams(search);
  const implied = impliedBy(link);
  const values = Object.fromEntries(
    PARTS.map(([part, [name, codec]]) => {
      const isImplied = JSON.stringify(link[part]) === JSON.stringify(implied[part]);
      return [name, isImplied ? null : codec.write(link[part])];
    }),
  );
  if (link.live) values.t = "live";
  const [start = null, end = null] = link.loop?.map(codecs.moment.write) ?? [];
  const range = { t: values.t, start: link.loop?.[0] === link.t ? null : start, end };
  for (const [name, value] of Object.entries({ ...range, ...values })) {
    if (value === null) query.delete(name);
    else query.set(name, value);
  }
  return query.toString();
}

/** The full address of a view of the hour at `page`, with the other parameters of `search`. */
export function addressOf(page: string, link: Link, search = keyOfRun()): URL {
  const address = new URL(page, location.href);
  address.search = writeLink(link, search);
  return address;
}

/** An unlisted run's key, as a query string. */
function keyOfRun(): string {
  const pairs = [...new URLSearchParams(location.search)];
  return new URLSearchParams(pairs.filter(([name]) => name === "key")).toString();
}
