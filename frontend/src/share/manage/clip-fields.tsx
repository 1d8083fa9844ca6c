import type { OwnClip } from "../clips/api";

const NUMBERS = { start: "Start (s)", end: "End (s)", speed: "Speed" } as const;
const PANELS = {
  transcript: ["Transcript", "What the agent wrote and ran in this range."],
  workspace: ["Workspace", "All of its files as they stood then, whenever they were written."],
  untimed_files: [
    "Files whose time is not known",
    "With the workspace: files as found later in the hour, which may tell of what came after.",
  ],
} as const;

export function ClipFields({ clip }: { clip: OwnClip }) {
  return (
    <>
      <label>
        Title
        <input name="title" defaultValue={clip.title} maxLength={100} required />
      </label>
      <div class="manage-row">
        {keysOf(NUMBERS).map((name) => (
          <label key={name}>
            {NUMBERS[name]}
            <input
              name={name}
              type="number"
              min="0"
              step="any"
              defaultValue={`${clip[name]}`}
              required
            />
          </label>
        ))}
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

export function clipChanges(fields: FormData): object {
  return Object.fromEntries([
    ["title", fields.get("title")],
    ...keysOf(NUMBERS).map((name) => [name, Number(fields.get(name))]),
    ...keysOf(PANELS).map((name) => [name, fields.has(name)]),
  ]);
}

function keysOf<T extends object>(record: T): (keyof T & string)[] {
  return Object.keys(record) as (keyof T & string)[];
}
