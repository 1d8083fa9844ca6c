import type { NewNote } from "../../../../api/schema";
import type { Playback } from "../../../../playback/playback";
import { showControlCharacters } from "../../../../ui/control-characters";
import { describePlace } from "../../../notes/note-card";
import type { Selection } from "../selection";

const QUOTED_CHARACTERS = 80;

/** Something on screen that a new note can go on. */
interface NoteTarget {
  name: string;
  detail: string;
  place: Pick<NewNote, "t" | "end" | "entry" | "file" | "line">;
  /** The user has picked it out, so the note is probably about it. */
  isLikely: boolean;
}

/** From the widest to the narrowest. The last likely one is the default. */
export function noteTargets(playback: Playback, selection: Selection): NoteTarget[] {
  const t = playback.time.peek();
  const [start, end] = playback.loop.peek() ?? [];
  const range = { t: start, end };
  return [
    { name: "Hour", detail: "The whole hour", place: {}, isLikely: false },
    { name: "Moment", detail: describePlace({ t }), place: { t }, isLikely: true },
    end !== undefined && {
      name: "Range",
      detail: describePlace(range),
      place: range,
      isLikely: true,
    },
    entryTarget(playback, selection),
    fileTarget(t, selection),
  ].filter((target) => target !== false);
}

/** The open entry. If there is none, or the list has moved on, the entry at the playhead. */
function entryTarget(playback: Playback, selection: Selection): NoteTarget | false {
  const entries = playback.hour.peek().entries.peek();
  const isHeld = selection.transcriptPlace.value !== null;
  const open = entries.find(({ id }) => isHeld && id === selection.entry.peek());
  const entry = open ?? entries.findLast(({ t }) => t <= playback.time.peek());
  if (!entry) return false;
  const quoted = [entry.label, entry.text.slice(0, QUOTED_CHARACTERS)].filter(Boolean).join(": ");
  return {
    name: "Entry",
    detail: `${describePlace({ t: entry.t })} · ${showControlCharacters(quoted)}`,
    place: { entry: entry.id },
    isLikely: entry === open && selection.panel.peek() === "transcript",
  };
}

function fileTarget(t: number, selection: Selection): NoteTarget | false {
  const place = { t, file: selection.file.peek(), line: selection.line.peek() };
  if (place.file === null || selection.panel.peek() !== "workspace") return false;
  const name = place.line === null ? "File" : "Line";
  return { name, detail: describePlace(place), place, isLikely: place.line !== null };
}
