/** What the labels say at a moment, and where in the world each one stands. */

import { Box3, Vector3 } from "three";
import type { ChatItem } from "../api/schema";
import { lastAtOrBefore } from "../playback/binary-search";
import type { Frame } from "../playback/frame";
import type { Body } from "./body";
import { extentOf } from "./extent";

export interface Tag {
  /** A player's name. Without one, it is a sign. */
  name?: string;
  lines: readonly string[];
  speech?: string;
  /** When that was said. */
  saidAt?: number;
  /** Null for a speaker who has no body. */
  anchor: Vector3 | null;
  /** The soles of a player's body, which reaches from there to the anchor. */
  feet?: Vector3;
  /** Makes it a subtitle, of at most so many lines. */
  subtitleLines?: number;
}

const CLEARANCE = 0.35;
const LONGEST_SPEECH = 15;

const _extent = new Box3();
const utf8 = new TextEncoder();

export function tagFrame(frame: Frame, bodies: Body[], chat: readonly ChatItem[]): Tag[] {
  const speeches = speechesAt(chat, frame.t);
  const tags: Tag[] = [];
  for (const { visible, player, position, top, feet, label } of bodies) {
    if (!visible) continue;
    const anchor = position.clone().setY(top + CLEARANCE);
    const { text: speech, t: saidAt } = speeches.get(player.id) ?? {};
    const soles = anchor.clone().setY(feet);
    tags.push({ name: player.name, lines: label, speech, saidAt, anchor, feet: soles });
    speeches.delete(player.id);
  }
  for (const { name, text, t } of speeches.values()) {
    tags.push({ name, lines: [], speech: text, saidAt: t, anchor: null });
  }
  for (let slot = 0; slot < frame.count; slot++) {
    // Worlds hang signs on hidden parts, so a label shows even if its part does not.
    const { label, player } = frame.looks[slot];
    if (player || !label?.length) continue;
    const anchor = extentOf(frame, slot, _extent).getCenter(new Vector3());
    tags.push({ lines: label, anchor: anchor.setY(_extent.max.y + CLEARANCE) });
  }
  return tags;
}

/** Takes all speech out of its bubbles, and sets the latest as subtitles, in so many lines. */
export function subtitled(tags: Tag[], lines: number): Tag[] {
  // They are stacked from the foot of the picture, so the latest goes first.
  const speakers = tags
    .filter(({ speech }) => speech)
    .sort((a, b) => (b.saidAt ?? 0) - (a.saidAt ?? 0))
    .slice(0, lines);
  const subtitleLines = Math.floor(lines / speakers.length);
  return [
    ...tags.flatMap(({ speech, ...tag }) => (tag.anchor ? tag : [])),
    ...speakers.map(({ name, speech }) => ({
      name,
      speech,
      lines: [],
      anchor: null,
      subtitleLines,
    })),
  ];
}

/** What each player is saying at `t`: their last message, for as long as it takes to read. */
export function speechesAt(chat: readonly ChatItem[], t: number): Map<string, ChatItem> {
  const indexAt = (time: number) => lastAtOrBefore(time, (index) => chat[index].t, 0, chat.length);
  const speeches = new Map<string, ChatItem>();
  for (const message of chat.slice(indexAt(t - LONGEST_SPEECH) + 1, indexAt(t) + 1)) {
    if (t < message.t + readingTime(message.text)) speeches.set(message.player, message);
    else speeches.delete(message.player);
  }
  return speeches;
}

/** Counts bytes, since scripts with more bytes to a character usually say more with each. */
function readingTime(text: string): number {
  return Math.min(3.5 + utf8.encode(text).length / 16, LONGEST_SPEECH);
}
