/** The one model of what a replay page shows, and the query string that stands for it. */

import { CAMERA_MODES } from "../../api/constants";
import type { CameraMode, Span, Vec3 } from "../../playback/types";
import {
  type EventFilter,
  FILE_VIEWS,
  type FileViewName,
  PANEL_NAMES,
  type PanelName,
} from "./panels/selection";
import * as spelt from "./spellings";

export const DEFAULT_CAMERA: CameraMode = "follow";

/** A view of an hour. The parts with no comment are those of `Selection`. */
export interface Link {
  /** Null means the moment of `entry`. */
  t: number | null;
  loop: Span | null;
  speed: number;
  skipIdle: boolean;
  /** The stretch that the timeline shows, or null for the whole hour. */
  zoom: Span | null;
  camera: CameraMode;
  /** Where the viewer has put the camera, as the scene spells it. */
  pose: string | null;
  /** Every agent's transcript is shown. */
  together: boolean;
  panel: PanelName;
  find: string | null;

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
}

/** A view with these parts. The rest are what they imply, or else as an hour opens. */
export function linkTo(parts: Partial<Link>): Link {
  return { ...impliedBy(parts), ...parts };
}

function impliedBy(parts: Partial<Link>): Link {
  const { entry = null, event = null, pose = null, file = null, line = null } = parts;
  return {
    t: entry === null ? 0 : null,
    loop: null,
    speed: 1,
    skipIdle: false,
    zoom: null,
    camera: DEFAULT_CAMERA,
    pose: null,
    together: false,
    panel: file === null ? "transcript" : "workspace",
    find: null,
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
  };
}

/** How the viewer likes to watch, which a search hit leaves as it is. */
export const WATCHING = ["speed", "skipIdle", "camera", "pose", "showsTrail", "showsAims"] as const;
/** What holds in any hour of any agent. */
export const ANY_HOUR = [
  ...WATCHING,
  "together",
  "panel",
  "eventFilter",
  "file",
  "fileView",
] as const;
/** What holds for every agent on one recording. */
export const SAME_ISLAND = [
  ...ANY_HOUR,
  ...(["t", "loop", "zoom", "chatPlace", "entity", "showsMentions", "measured"] as const),
  ...(["event", "framesEvent", "attempt", "eventsPlace"] as const),
];

export function partsOf(link: Link, parts: readonly (keyof Link)[]): Partial<Link> {
  return Object.fromEntries(parts.map((part) => [part, link[part]]));
}

/** `loop` alone takes two parameters: `end`, with `start` unless that is `t`. */
type Part = Exclude<keyof Link, "loop">;

const SWITCH = spelt.flag("1", "0");
const ROW = spelt.matching(/^(\S+\.)?\d+$/);
const PLACE = spelt.or(ROW, null, "now");

/** Null needs a spelling only where something else can be implied. */
type Parameter<T> = [name: string, spelt.Spelling<NonNullable<T>> | spelt.Spelling<T>];

const PARAMETERS: { [P in Part]: Parameter<Link[P]> } = {
  t: ["t", spelt.moment],
  camera: ["cam", spelt.oneOf(CAMERA_MODES)],
  pose: ["pose", spelt.text],
  entry: ["entry", spelt.whole],
  alsoOpen: ["open", spelt.list(ROW, " ")],
  unfolded: ["unfold", spelt.list(ROW, " ")],
  transcriptPlace: ["row", PLACE],
  event: ["event", spelt.whole],
  framesEvent: ["frame", SWITCH],
  attempt: ["attempt", spelt.whole],
  eventFilter: ["kind", spelt.matching(/^[a-z]+$/) as spelt.Spelling<EventFilter>],
  eventsPlace: ["event-row", PLACE],
  chatPlace: ["chat-row", PLACE],
  file: ["file", spelt.text],
  line: ["line", spelt.whole],
  fileView: ["view", spelt.oneOf(FILE_VIEWS)],
  change: ["change", spelt.or(spelt.whole, "none", "none")],
  showsFileEnd: ["version", spelt.flag("end", "now")],
  find: ["find", spelt.text],
  panel: ["panel", spelt.oneOf(PANEL_NAMES)],
  together: ["agents", spelt.flag("all", "one")],
  entity: ["entity", spelt.whole],
  showsMentions: ["mentions", SWITCH],
  showsTrail: ["trail", SWITCH],
  showsAims: ["aims", SWITCH],
  measured: ["ruler", spelt.list(spelt.point, " ")],
  speed: ["speed", spelt.positive],
  skipIdle: ["idle", spelt.flag("skip", "play")],
  zoom: ["zoom", spelt.span],
};

const PARTS = Object.entries(PARAMETERS) as [Part, [string, spelt.Spelling<unknown>]][];

/** A value that makes no sense is read as if it were absent. */
export function readLink(search: string): Link {
  const query = new URLSearchParams(search);
  const read = <T>(name: string, spelling: spelt.Spelling<T>) => {
    const text = query.get(name);
    return text === null ? undefined : spelling.read(text);
  };
  const parts = PARTS.map(([part, parameter]) => [part, read(...parameter)]);
  const link = linkTo(Object.fromEntries(parts.filter(([, value]) => value !== undefined)));
  const start = read("start", spelt.moment) ?? link.t ?? 0;
  const end = read("end", spelt.moment) ?? start;
  return { ...link, loop: end > start ? [start, end] : null };
}

/** `search` changed to describe `link`. What is implied is left out, and other parameters kept. */
export function writeLink(link: Link, search: string): string {
  const query = new URLSearchParams(search);
  const implied = impliedBy(link);
  const values = Object.fromEntries(
    PARTS.map(([part, [name, spelling]]) => {
      const isImplied = JSON.stringify(link[part]) === JSON.stringify(implied[part]);
      return [name, isImplied ? null : spelling.write(link[part])];
    }),
  );
  const [start = null, end = null] = link.loop?.map(spelt.moment.write) ?? [];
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

/** What lets a link open an unlisted run, as a query string. */
function keyOfRun(): string {
  const pairs = [...new URLSearchParams(location.search)];
  return new URLSearchParams(pairs.filter(([name]) => name === "key")).toString();
}
