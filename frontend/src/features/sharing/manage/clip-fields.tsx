import { MAX_CLIP_SPEED, MAX_TITLE_LENGTH, MIN_CLIP_SPEED } from "../../../api/constants";
import type { ClipEdit, OwnClipItem } from "../../../api/schema";
import { exactClock, parseRange } from "../clip-range";

const TIMES = { start: "Start", end: "End" } as const;
const PANELS = {
  transcript: ["Transcript", "What the agent wrote and ran in this range."],
  workspace: ["Workspace", "All of its files as they stood then, whenever they were written."],
  untimed_files: [
    "Files whose time is not known",
    "With the workspace: files as found later in the hour, which may tell of what came after.",
  ],
  notes: ["Notes", "The notes that you see wholly inside this range."],
} as const;

export function ClipFields({ clip }: { clip: OwnClipItem }) {
  return (
    <>
      <label>
        Title
        <input name="title" defaultValue={clip.title} maxLength={MAX_TITLE_LENGTH} required />
      </label>
      <div class="manage-row">
        {keysOf(TIMES).map((name) => (
          <label key={name}>
            {TIMES[name]}
            <input name={name} defaultValue={exactClock(clip[name])} autocomplete="off" required />
          </label>
        ))}
        <label>
          Speed
          <input
            name="speed"
            type="number"
            min={MIN_CLIP_SPEED}
            max={MAX_CLIP_SPEED}
            step="any"
            defaultValue={`${clip.speed}`}
            required
          />
        </label>
      </div>
      {keysOf(PANELS).map((name) => (
        <label key={name} class="manage-check">
          <input name={name} type="checkbox" defaultChecked={clip[name]} />
          {PANELS[name][0]}
          <small>{PANELS[name][1]}</small>
        </label>
      ))}
      <small>Changes show at once wherever the clip is linked or embedded.</small>
    </>
  );
}

/** Throws if the times make no range. */
export function clipChanges(fields: FormData): ClipEdit {
  const typed = keysOf(TIMES).map((name) => `${fields.get(name)}`);
  const range = parseRange(typed, Infinity);
  if (typeof range === "string") throw new Error(range);
  const [start, end] = range;
  const panels = Object.fromEntries(keysOf(PANELS).map((name) => [name, fields.has(name)]));
  return {
    title: `${fields.get("title")}`,
    start,
    end,
    speed: Number(fields.get("speed")),
    ...panels,
  };
}

function keysOf<T extends object>(record: T): (keyof T & string)[] {
  return Object.keys(record) as (keyof T & string)[];
}
