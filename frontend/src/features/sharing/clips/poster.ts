/** A clip's picture, drawn in its maker's browser. */

import { ask } from "../../../api/client";
import { ServerSource } from "../../../playback/server-source";
import type { ChatMessage, Manifest } from "../../../playback/types";
import { type Staging, still } from "../film/shoot";
import type { Take } from "../take";
import type { Size } from "../take-fields";
import { type OwnClip, takeOf } from "./api";

export const POSTER: Size = [1280, 720];

export function stagePoster(take: Take, chat: readonly ChatMessage[] = []): Staging {
  // What was said before the range is not shared, so it must not linger on the poster.
  const bubbles = chat.filter(({ t }) => t >= take.range[0]);
  return { ...take, bubbles, captions: [], marked: false };
}

/** Resolves to a data URL. */
export async function drawPoster(
  manifest: Manifest,
  t: number,
  staging: Staging,
  signal: AbortSignal,
): Promise<string> {
  return (await still(manifest, POSTER, t, staging, signal)).toDataURL("image/jpeg", 0.92);
}

/** Draws the middle of a clip that has no poster, and sends that. Resolves to the picture. */
export async function supplyPoster(clip: OwnClip): Promise<string> {
  const source = await ServerSource.load(`/api/v1/clips/${clip.id}`, location.href);
  const staging = stagePoster(takeOf(clip), (await source.overview()).chat);
  const middle = (clip.start + clip.end) / 2;
  const poster = await drawPoster(source.manifest, middle, staging, new AbortController().signal);
  await ask("PUT", `/clips/${clip.id}/poster`, { poster, edition: clip.edition });
  return poster;
}
