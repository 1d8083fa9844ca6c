/** A clip's picture, drawn in its maker's browser. */

import { api } from "../../../api/client";
import type { ChatItem, Manifest, OwnClipItem } from "../../../api/schema";
import { pageUrl } from "../../../api/urls";
import { ServerSource } from "../../../playback/server-source";
import type { ClipRange } from "../clip-range";
import type { Size } from "../clip-range-fields";
import { type RenderSettings, renderStill } from "../rendering/frame-renderer";
import { clipRangeOf } from "./api";

export const POSTER: Size = [1280, 720];

export function posterSettings(
  clipRange: ClipRange,
  chat: readonly ChatItem[] = [],
): RenderSettings {
  // What was said before the range is not shared, so it must not linger on the poster.
  const bubbles = chat.filter(({ t }) => t >= clipRange.range[0]);
  return { ...clipRange, bubbles, captions: [], labelsScripted: false };
}

export async function drawPoster(
  manifest: Manifest,
  t: number,
  renderSettings: RenderSettings,
  signal: AbortSignal,
): Promise<string> {
  return (await renderStill(manifest, POSTER, t, renderSettings, signal)).toDataURL(
    "image/jpeg",
    0.92,
  );
}

/** Draws the middle of a clip that has no poster, and sends that. Resolves to the picture. */
export async function supplyPoster(clip: OwnClipItem): Promise<string> {
  const source = await ServerSource.ofPage(pageUrl("clip", { clip: clip.id }));
  const renderSettings = posterSettings(clipRangeOf(clip), (await source.overview()).chat);
  const middle = (clip.start + clip.end) / 2;
  const poster = await drawPoster(
    source.manifest,
    middle,
    renderSettings,
    new AbortController().signal,
  );
  await api("put", "/api/v1/clips/{clip}/poster", {
    params: { path: { clip: clip.id } },
    body: { poster, edition: clip.edition },
  });
  return poster;
}
