/** Which words a video shows, and when. */

import type { ChatItem, EntryRow } from "../../../api/schema";
import { lastAtOrBefore } from "../../../playback/binary-search";

export interface Caption {
  t: number;
  speaker: string;
  text: string;
}

/** In seconds of the video. */
const READING = { least: 2.5, most: 9, bytesPerSecond: 16 };
/** More than any caption has room for. */
const MOST_CHARACTERS = 600;
const utf8 = new TextEncoder();

/** What the agent wrote, without its idle replies or the marks of Markdown. */
export function transcriptCaptions(entries: readonly EntryRow[]): Caption[] {
  return entries
    .filter(({ kind, idle, text }) => kind === "assistant" && !idle && text.trim())
    .map(({ t, text }) => ({ t, speaker: "", text: shorten(text).replace(/\*\*|`|^#+ /gm, "") }));
}

export function chatCaptions(chat: readonly ChatItem[]): Caption[] {
  return chat.map(({ t, name, text }) => ({ t, speaker: name, text: shorten(text) }));
}

/** The latest caption, for as long as it takes to read in a video of this speed. */
export function captionAt(captions: Caption[], t: number, speed: number): Caption | undefined {
  const caption = captions[lastAtOrBefore(t, (index) => captions[index].t, 0, captions.length)];
  if (!caption) return;
  const reading = READING.least + utf8.encode(caption.text).length / READING.bytesPerSecond;
  return (t - caption.t) / speed < Math.min(reading, READING.most) ? caption : undefined;
}

function shorten(text: string): string {
  return text.slice(0, MOST_CHARACTERS);
}
