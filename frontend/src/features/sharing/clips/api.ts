/** The server's clips and galleries. */

import { ask, fetchAll } from "../../../api/client";
import type { Manifest } from "../../../playback/types";
import type { CameraMode } from "../../../scene/camera-mode";
import type { Take } from "../take";

/** What a clip's maker chooses. */
export interface ClipSettings {
  title: string;
  start: number;
  end: number;
  camera: CameraMode;
  pose: string;
  speed: number;
  transcript: boolean;
  workspace: boolean;
  untimed_files: boolean;
}

export interface Clip extends ClipSettings {
  id: string;
  url: string;
  embed_url: string;
  embed_html: string;
  poster_url: string;
  agent: string;
  /** Its name as its files spell it. */
  agent_title: string;
  hour: number;
}

export interface OwnClip extends Clip {
  run: string;
  /** False while its link gives nothing, because its run is no longer public. */
  open: boolean;
  /** Counts its edits. */
  edition: number;
  needs_poster: boolean;
}

export interface Tile extends Clip {
  caption: string;
}

export interface Contents {
  entries: number;
  withheld_entries: number;
  chat: number;
  files: string[];
  /** The files that the setting of that name adds, or adds a version of. */
  untimed_files: string[];
  notes: string[];
}

export interface Gallery {
  id: string;
  title: string;
  url: string;
  description: string;
  clips: Tile[];
}

export function listClips(manifest: Manifest): Promise<Clip[]> {
  return fetchAll(`/api/v1/clips?${new URLSearchParams(placeOf(manifest))}`);
}

/** The visitor's own, or else those that `others` have made of the visitor's runs. */
export function listOwnClips({ others = false } = {}): Promise<OwnClip[]> {
  return fetchAll(`/api/v1/clips?others=${others}`);
}

/** A clip that is stored nowhere, and is trimmed and served just as a saved one is. */
export function previewClip(manifest: Manifest, settings: ClipSettings) {
  const body = { ...placeOf(manifest), ...settings };
  return ask<Clip & { contents: Contents }>("POST", "/clips/preview", body);
}

/** Makes a clip, or changes the clip `id`, to share what its preview did. `poster` is a data URL. */
export function saveClip(
  manifest: Manifest,
  clip: ClipSettings & { poster?: string },
  id?: string,
) {
  return id
    ? ask<Clip>("PATCH", `/clips/${id}`, { ...clip, refresh: true })
    : ask<Clip>("POST", "/clips", { ...placeOf(manifest), ...clip });
}

export function deleteClip({ id }: Clip): Promise<void> {
  return ask("DELETE", `/clips/${id}`);
}

export function listGalleries(): Promise<Gallery[]> {
  return fetchAll("/api/v1/galleries");
}

export function startGallery(title: string, { id }: Clip): Promise<Gallery> {
  return ask("POST", "/galleries", { title, clips: [{ id }] });
}

/** The server takes a whole list, so this starts from the one that it has now. */
export async function addToGallery(galleryId: string, { id }: Clip): Promise<Gallery> {
  const gallery = (await listGalleries()).find((other) => other.id === galleryId);
  const base = gallery?.clips ?? [];
  const clips = [...base.filter((tile) => tile.id !== id), { id }];
  return ask("PATCH", `/galleries/${galleryId}`, { clips, base });
}

export function takeOf({ start, end, camera, pose, speed }: ClipSettings): Take {
  return { range: [start, end], camera, pose: pose || null, speed };
}

function placeOf({ run, agent, hour }: Manifest) {
  return { run: run.name, agent: agent.name, hour: String(hour) };
}
