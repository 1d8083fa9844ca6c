/** The query string of a replay page, and the view that it stands for. */

import { PANEL_NAMES, type PanelName } from "../panels/selection";
import type { Span } from "../playback/types";
import { CAMERA_MODES, type CameraMode } from "../scene/camera-mode";

export const DEFAULT_CAMERA: CameraMode = "follow";

export interface Link {
  /** Null means the moment of `entry`, or else the start. */
  t: number | null;
  /** In the query, `end`, with `start` unless that is `t`. */
  loop: Span | null;
  camera: CameraMode;
  /** Where the viewer has put the camera, as the scene spells it. */
  pose: string | null;
  panel: PanelName;
  entry: number | null;
  event: number | null;
  file: string | null;
  /** A line of `file`, from 1. */
  line: number | null;
  /** Every agent's transcript is shown. In the query, `agents=all`. */
  together: boolean;
}

/** A value that makes no sense is read as if it were absent. */
export function readLink(search: string): Link {
  const query = new URLSearchParams(search);
  const number = (name: string, pattern: RegExp) => {
    const text = query.get(name) ?? "";
    return pattern.test(text) ? Number.parseFloat(text) : null;
  };
  const [t, from, end] = ["t", "start", "end"].map((name) => number(name, /^-?\.?\d/));
  const start = from ?? t ?? 0;
  const file = query.get("file") || null;
  return {
    t,
    loop: end !== null && end > start ? [start, end] : null,
    camera: CAMERA_MODES.find((mode) => mode === query.get("cam")) ?? DEFAULT_CAMERA,
    pose: query.get("pose") || null,
    panel: PANEL_NAMES.find((name) => name === query.get("panel")) ?? impliedPanel(file),
    entry: number("entry", /^\d+$/),
    event: number("event", /^\d+$/),
    file,
    line: file === null ? null : number("line", /^\d+$/),
    together: query.get("agents") === "all",
  };
}

/** `search` changed to describe `link`. Defaults are left out, and other parameters kept. */
export function writeLink(link: Link, search: string): string {
  const { t, loop, camera, pose, panel, entry, event, file, line, together } = link;
  const query = new URLSearchParams(search);
  const moment = (seconds: number) => Number(seconds.toFixed(3));
  const values = {
    t: t === null || (t === 0 && entry === null) ? null : moment(t),
    start: loop && loop[0] !== t ? moment(loop[0]) : null,
    end: loop && moment(loop[1]),
    cam: camera === DEFAULT_CAMERA ? null : camera,
    pose,
    entry,
    event,
    file,
    line: file === null ? null : line,
    panel: panel === impliedPanel(file) ? null : panel,
    agents: together ? "all" : null,
  };
  for (const [name, value] of Object.entries(values)) {
    if (value === null) query.delete(name);
    else query.set(name, String(value));
  }
  return query.toString();
}

/** The full address of a view of the hour at `page`. */
export function addressOf(page: string, link: Link): URL {
  const address = new URL(page, location.href);
  address.search = writeLink(link, location.search);
  return address;
}

export function impliedPanel(file: string | null): PanelName {
  return file === null ? "transcript" : "workspace";
}
