/** The server's clips and galleries. */

import type { Manifest } from "../../playback/types";
import type { CameraMode } from "../../scene/camera-mode";
import { ask } from "../../ui/ask";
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
}

export interface Clip extends ClipSettings {
  id: string;
  url: string;
  embed_url: string;
  embed_html: string;
  poster_url: string;
}

export interface Contents {
  entries: number;
  withheld_entries: number;
  chat: number;
  files: string[];
  notes: string[];
}

export interface Gallery {
  id: string;
  title: string;
  url: string;
  clips: { id: string; caption: string }[];
}

export function listClips(manifest: Manifest): Promise<Clip[]> {
  return list(`/clips?${new URLSearchParams(placeOf(manifest))}`);
}

/** A clip that is stored nowhere, and is trimmed and served just as a saved one is. */
export function previewClip(manifest: Manifest, settings: ClipSettings) {
  const body = { ...placeOf(manifest), ...settings };
  return ask<Clip & { contents: Contents }>("POST", "/clips/preview", body);
}

/** Changes the clip `id`, or else makes one. `poster` is a data URL. */
export function saveClip(
  manifest: Manifest,
  clip: ClipSettings & { poster?: string },
  id?: string,
) {
  return id
    ? ask<Clip>("PATCH", `/clips/${id}`, clip)
    : ask<Clip>("POST", "/clips", { ...placeOf(manifest), ...clip });
}

export function deleteClip({ id }: Clip): Promise<void> {
  return ask("DELETE", `/clips/${id}`);
}

export function listGalleries(): Promise<Gallery[]> {
  return list("/galleries");
}

export function startGallery(title: string, { id }: Clip): Promise<Gallery> {
  return ask("POST", "/galleries", { title, clips: [{ id }] });
}

/** The server takes a whole list, so this starts from the one that it has now. */
export async function addToGallery(galleryId: string, { id }: Clip): Promise<Gallery> {
  const gallery = (await listGalleries()).find((other) => other.id === galleryId);
  const clips = [...(gallery?.clips ?? []).filter((tile) => tile.id !== id), { id }];
  return ask("PATCH", `/galleries/${galleryId}`, { clips });
}

export function takeOf({ start, end, camera, pose, speed }: ClipSettings): Take {
  return { range: [start, end], camera, pose: pose || null, speed };
}

/** The page may only load from its own origin, which need not be the server's public address. */
export function onThisOrigin(url: string): string {
  const { pathname, search } = new URL(url);
  return pathname + search;
}

function placeOf({ run, agent, hour }: Manifest) {
  return { run: run.name, agent: agent.name, hour: String(hour) };
}

async function list<T>(path: string): Promise<T[]> {
  const { items, next } = await ask<{ items: T[]; next: string | null }>("GET", path);
  return next ? [...items, ...(await list<T>(onThisOrigin(next).replace("/api/v1", "")))] : items;
}
