/** A clip's picture, drawn in its maker's browser. */

import { api } from "../../../api/client";
import type { ChatItem, ClipItem, Manifest, OwnClipItem } from "../../../api/schema";
import { pageUrl } from "../../../api/urls";
import { ServerSource } from "../../../playback/server-source";
import { clamp } from "../../../ui/clamp";
import { readLink } from "../../replay/link";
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
  return { ...clipRange, bubbles, captions: [], outlined: [], labelsScripted: false };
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

/** Where in a clip its poster is taken, from 0 to 1: the middle, or the end of its diagram. */
export function usualPosterShare({ range: [start, end], marks }: ClipRange): number {
  const { diagram } = readLink(marks ?? "");
  return diagram ? clamp((diagram[1] - start) / (end - start), 0, 1) : 0.5;
}

/** The data that a clip shares, and nothing else of its hour. */
export function sourceOf({ id }: Pick<ClipItem, "id">): Promise<ServerSource> {
  return ServerSource.ofPage(pageUrl("clip", { clip: id }));
}

/** Draws the poster of a clip that has none, and sends that. Resolves to the picture. */
export async function supplyPoster(clip: OwnClipItem): Promise<string> {
  const source = await sourceOf(clip);
  const renderSettings = posterSettings(clipRangeOf(clip), (await source.overview()).chat);
  const t = clip.start + (clip.end - clip.start) * usualPosterShare(clipRangeOf(clip));
  const poster = await drawPoster(source.manifest, t, renderSettings, new AbortController().signal);
  await api("put", "/api/v1/clips/{clip}/poster", {
    params: { path: { clip: clip.id } },
    body: { poster, edition: clip.edition },
  });
  return poster;
}
