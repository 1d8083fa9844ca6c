/** The query string of a replay page, and the view that it stands for. */

import { PANEL_NAMES, type PanelName } from "../panels/selection";
import { CAMERA_MODES, type CameraMode } from "../scene/camera-mode";

export const DEFAULT_CAMERA: CameraMode = "follow";

export interface Link {
  /** Null means the moment of `entry`, or else the start. */
  t: number | null;
  camera: CameraMode;
  panel: PanelName;
  entry: number | null;
  file: string | null;
}

/** A value that makes no sense is read as if it were absent. */
export function readLink(search: string): Link {
  const query = new URLSearchParams(search);
  const t = Number.parseFloat(query.get("t") ?? "");
  const entry = query.get("entry") ?? "";
  const file = query.get("file") || null;
  return {
    t: Number.isFinite(t) ? t : null,
    camera: CAMERA_MODES.find((mode) => mode === query.get("cam")) ?? DEFAULT_CAMERA,
    panel: PANEL_NAMES.find((name) => name === query.get("panel")) ?? impliedPanel(file),
    entry: /^\d+$/.test(entry) ? Number(entry) : null,
    file,
  };
}

/** `search` changed to describe `link`. Defaults are left out, and other parameters kept. */
export function writeLink({ t, camera, panel, entry, file }: Link, search: string): string {
  const query = new URLSearchParams(search);
  const values = {
    t: t === null || (t === 0 && entry === null) ? null : Number(t.toFixed(3)),
    cam: camera === DEFAULT_CAMERA ? null : camera,
    entry,
    file,
    panel: panel === impliedPanel(file) ? null : panel,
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

function impliedPanel(file: string | null): PanelName {
  return file === null ? "transcript" : "workspace";
}
