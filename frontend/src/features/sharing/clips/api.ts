/** The server's clips and galleries. */

import { allItems, api } from "../../../api/client";
import type {
  ClipEdit,
  ClipItem,
  GalleryEdit,
  GalleryItem,
  Manifest,
  OwnClipItem,
} from "../../../api/schema";
import type { ClipRange } from "../clip-range";

/** What a clip's maker chooses. */
type ClipSettings = Pick<ClipItem, Exclude<keyof ClipEdit, "poster" | "refresh">>;

export function listClips(manifest: Manifest): Promise<ClipItem[]> {
  return api("get", "/api/v1/clips", { params: { query: placeOf(manifest) } }).then(allItems);
}

/** The visitor's own, or else those that `others` have made of the visitor's runs. */
export function listOwnClips({ others = false } = {}): Promise<OwnClipItem[]> {
  return api("get", "/api/v1/clips", { params: { query: { others } } }).then(allItems);
}

/** A clip that is stored nowhere, and is trimmed and served just as a saved one is. */
export function previewClip(manifest: Manifest, settings: ClipSettings) {
  const body = { ...placeOf(manifest), ...settings };
  return api("post", "/api/v1/clips/preview", { body });
}

/** Makes a clip, or changes the clip `id`, to share what its preview did. `poster` is a data URL. */
export function saveClip(
  manifest: Manifest,
  clip: ClipSettings & { poster?: string },
  id?: string,
) {
  return id
    ? changeClip(id, { ...clip, refresh: true })
    : api("post", "/api/v1/clips", { body: { ...placeOf(manifest), ...clip } });
}

export function changeClip(clip: string, body: ClipEdit): Promise<ClipItem> {
  return api("patch", "/api/v1/clips/{clip}", { params: { path: { clip } }, body });
}

export function deleteClip({ id }: Pick<ClipItem, "id">): Promise<void> {
  return api("delete", "/api/v1/clips/{clip}", { params: { path: { clip: id } } });
}

export function listGalleries(): Promise<GalleryItem[]> {
  return api("get", "/api/v1/galleries").then(allItems);
}

/** Makes a gallery, or changes the one with that id. */
export function saveGallery(body: GalleryEdit, gallery?: string): Promise<GalleryItem> {
  return gallery
    ? api("patch", "/api/v1/galleries/{gallery}", { params: { path: { gallery } }, body })
    : api("post", "/api/v1/galleries", { body });
}

export function deleteGallery(gallery: string): Promise<void> {
  return api("delete", "/api/v1/galleries/{gallery}", { params: { path: { gallery } } });
}

export function startGallery(title: string, { id }: ClipItem): Promise<GalleryItem> {
  return saveGallery({ title, clips: [{ id }] });
}

/** The server takes a whole list, so this starts from the one that it has now. */
export async function addToGallery(galleryId: string, { id }: ClipItem): Promise<GalleryItem> {
  const gallery = (await listGalleries()).find((other) => other.id === galleryId);
  const base = gallery?.clips ?? [];
  const clips = [...base.filter((tile) => tile.id !== id), { id }];
  return saveGallery({ clips, base }, galleryId);
}

export function clipRangeOf({ start, end, camera, pose, speed, marks }: ClipSettings): ClipRange {
  return { range: [start, end], camera, pose: pose || null, speed, marks: marks || null };
}

function placeOf({ run, agent, hour }: Manifest) {
  return { run: run.name, agent: agent.name, hour };
}
