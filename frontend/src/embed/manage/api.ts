/** Clips and galleries as the HTTP API has them. */

import { ask } from "../../ui/ask";

interface Shared {
  id: string;
  title: string;
  url: string;
}

export interface Clip extends Shared {
  poster_url: string;
  agent: string;
  hour: number;
  start: number;
  end: number;
  speed: number;
  transcript: boolean;
  workspace: boolean;
}

export interface OwnClip extends Clip {
  run: string;
  /** False while its link gives nothing, because its run is no longer public. */
  open: boolean;
}

export interface Tile extends Clip {
  caption: string;
}

export interface Gallery extends Shared {
  description: string;
  clips: Tile[];
}

/** Every item of a list, however many pages it has. */
export async function listAll<T>(path: string): Promise<T[]> {
  const { items, next } = await ask<{ items: T[]; next: string | null }>("GET", path);
  return next ? [...items, ...(await listAll<T>(next.replace(/^.*?\/api\/v1/, "")))] : items;
}
