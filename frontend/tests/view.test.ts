/** The replay's view as its controls change it, with no page around it. */

import { deflateSync } from "node:zlib";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { CAMERA_MODES } from "../src/api/constants";
import type { EntryRow, FileItem, Overview } from "../src/api/schema";
import { readLink, writeLink } from "../src/features/replay/link";
import { FILE_VIEWS, PANEL_NAMES } from "../src/features/replay/panels/selection";
import { setRange } from "../src/features/replay/panels/timeline/range";
import { MergedTranscript } from "../src/features/replay/panels/transcript/merged-transcript";
import { openEdit } from "../src/features/replay/panels/workspace/open-edit";
import { Viewer } from "../src/features/replay/viewer";
import type { PieceName } from "../src/playback/source";
import { MemorySource } from "./memory-source";

vi.stubGlobal("document", { createElement: () => ({}) });
vi.stubGlobal("requestAnimationFrame", () => {});

const AGENTS = ["hana", "pip"].map((name) => ({ name, url: `/runs/r/${name}`, hours: [1, 2] }));
/** A call every ten seconds, but for an idle run of the entries 5 to 7. */
const ENTRIES = Array.from(
  { length: 10 },
  (_, id): EntryRow => ({
    id,
    t: id * 10,
    kind: id >= 5 && id <= 7 ? "keep_going" : "tool",
    text: "",
  }),
);
const version = (path: string, t: number | null, entry: number | null, origin = "edit") =>
  ({ path, t, entry, origin, blob: "b", size: 1 }) as FileItem;
const FILES = [
  version("diary.md", null, null, "start"),
  version("notes.md", 11, 1),
  version("notes.md", 31, 3),
  version("diary.md", 100, null, "snapshot"),
];

/** An hour of one of two agents who share an island. */
class SharedHour extends MemorySource {
  constructor(url: string) {
    super(100);
    const hour = Number(url.at(-1));
    Object.assign(this.manifest, {
      url,
      hour,
      world: null,
      agents: AGENTS,
      agent: AGENTS.find((agent) => url.startsWith(agent.url)),
      company: AGENTS.map(({ name, url }) => ({ name, url: `${url}/${hour}` })),
      transcript: { pages: [0], entries: ENTRIES.length },
    });
  }

  override want([page]: readonly PieceName[]): void {
    this.listener.onPiece(page, new Uint8Array(deflateSync(JSON.stringify(ENTRIES))));
  }

  override async overview(): Promise<Overview> {
    return { files: FILES } as Overview;
  }
}

async function open(address = "/runs/r/hana/1") {
  const [page, search = ""] = address.split("?");
  const viewer = new Viewer(
    new SharedHour(page),
    readLink(search),
    async (to) => new SharedHour(to),
  );
  viewer.playback.worldOnly.value = false;
  await mergedTranscriptOf(viewer);
  return viewer;
}

/** The transcript, once it has loaded. */
function mergedTranscriptOf({
  playback,
  selection,
  otherAgents,
  opening,
}: Viewer): Promise<MergedTranscript> {
  return vi.waitUntil(
    () => {
      if (opening.value || (otherAgents.wanted.value && !otherAgents.hours)) return undefined;
      const merged = new MergedTranscript(playback, selection, otherAgents.hours ?? []);
      return merged.transcripts.every(({ hour }) => hour.overview.value) ? merged : undefined;
    },
    { interval: 1 },
  );
}

const addressOf = (viewer: Viewer) => `${viewer.manifest.url}?${writeLink(viewer.link, "")}`;

async function screenOf(viewer: Viewer) {
  const { lines, indexOf, follower } = await mergedTranscriptOf(viewer);
  const { start, span } = viewer.zoom.view;
  return {
    ...viewer.link,
    zoom: [start, start + span].map((t) => t.toFixed(3)),
    rows: lines.value.map(({ row, transcript }) => [
      transcript.nameOf(row.id),
      transcript.isOpen(row.id),
    ]),
    heldRow: follower.place.value && indexOf(follower.place.value),
  };
}

const pick = <T>(options: readonly T[], n: number) => options[n % options.length];
const set = <T>(holder: { value: T }, value: T) => Object.assign(holder, { value });

/** What a user can do. `n` says to what. */
const MOVES: Record<string, (viewer: Viewer, n: number, merged: MergedTranscript) => unknown> = {
  seek: ({ playback }, n) => playback.seek(n + 0.25),
  range: ({ playback }, n) => setRange(playback, n, n + 7),
  zoom: ({ zoom }, n) => zoom.magnify(pick([0.5, 2, 4], n)),
  pan: ({ zoom }, n) => zoom.panTo(n),
  speed: ({ playback }, n) => set(playback.speed, pick([0.5, 1, 8], n)),
  camera: ({ island }, n) => set(island.camera, pick(CAMERA_MODES, n)),
  orbit: ({ island }, n) => set(island.pose, `${n},1,2`),
  tab: ({ selection }, n) => set(selection.panel, pick(PANEL_NAMES, n)),
  click(_, n, { lines }) {
    const { transcript, row } = pick(lines.value, n);
    if (row.kind === "idle") transcript.toggleFold(row);
    else transcript.toggle(row.id);
  },
  scroll(_, n, { lines, follower }) {
    const { transcript, row } = pick(lines.value, n);
    follower.place.scrolledTo(transcript.nameOf(row.id));
  },
  backToNow: ({ selection }) => selection.transcriptPlace.follow(),
  goToCall: ({ selection }, n) => selection.showEntry(n % 10),
  openFile: ({ selection }, n) => selection.showFile(pick(FILES, n).path, pick([null, 3], n)),
  fileView: ({ selection }, n) => set(selection.fileView, pick(FILE_VIEWS, n)),
  event: ({ selection }, n) => set(selection.event, n),
  inspect: ({ selection }, n) => set(selection.entity, n),
  mentions: ({ selection }, n) => set(selection.showsMentions, n % 2 === 0),
  measure: ({ selection }, n) => set(selection.measured, pick([null, [], [[n, 0.5, -n]]], n)),
  diff: ({ selection }, n) => set(selection.change, pick([null, "none", 1] as const, n)),
  skipIdle: ({ playback }, n) => set(playback.skipIdle, n % 2 === 0),
  together: ({ otherAgents }) => set(otherAgents.wanted, true),
  alone: (viewer) => viewer.hideOtherAgents(),
  agent: (viewer, n) => viewer.openAgent(pick(AGENTS, n)),
  hour: (viewer, n) => viewer.openHour(pick([1, 2], n)),
};

test("whatever is done, the address opens the same view elsewhere", async () => {
  const name = fc.oneof(fc.constantFrom(...Object.keys(MOVES)), fc.constant("click"));
  const moves = fc.array(fc.tuple(name, fc.nat(90)), { maxLength: 25, size: "max" });
  const check = fc.asyncProperty(moves, async (moves) => {
    const viewer = await open();
    for (const [name, n] of moves) await MOVES[name](viewer, n, await mergedTranscriptOf(viewer));
    expect(await screenOf(await open(addressOf(viewer)))).toEqual(await screenOf(viewer));
  });
  await fc.assert(check, { seed: 1, numRuns: 150 });
}, 60_000);

test("calls stay in the address for as long as they are open", async () => {
  const viewer = await open("/runs/r/hana/1?agents=all");
  const [own, other] = (await mergedTranscriptOf(viewer)).transcripts;
  const query = () => writeLink(viewer.link, "");
  own.toggle(1);
  own.toggle(2);
  own.toggle(2);
  viewer.selection.transcriptPlace.follow();
  other.toggle(3);
  expect(query()).toBe("t=0&entry=1&open=pip.3&row=pip.3&agents=all");
  viewer.hideOtherAgents();
  expect(query()).toBe("t=0&entry=1&row=now");
});

test("the list follows again once the calls that stopped it are closed", async () => {
  const viewer = await open();
  const [transcript] = (await mergedTranscriptOf(viewer)).transcripts;
  const place = viewer.selection.transcriptPlace;
  const after = (id: number) => {
    transcript.toggle(id);
    return place.value;
  };
  expect([1, 2, 1, 2].map(after)).toEqual(["1", "2", "2", null]);
  place.scrolledTo("8");
  expect([9, 9].map(after)).toEqual(["9", "9"]);
});

test.each([
  ["entry=1", null],
  ["entry=1&row=8", "8"],
])("closing the call that the link %s opened leaves the list at %s", async (query, row) => {
  const viewer = await open(`/runs/r/hana/1?t=50&${query}`);
  (await mergedTranscriptOf(viewer)).transcripts[0].toggle(1);
  expect(viewer.selection.transcriptPlace.value).toBe(row);
});

test("a range that lies past the hour's end is dropped", async () => {
  expect(addressOf(await open("/runs/r/hana/1?t=5&start=500&end=900"))).toBe("/runs/r/hana/1?t=5");
});

test("another agent opens with the same file, and another hour without the same object", async () => {
  const viewer = await open("/runs/r/hana/1?t=5&entry=1&file=notes.md&view=changes&entity=4");
  await viewer.openAgent(AGENTS[1]);
  expect(addressOf(viewer)).toBe("/runs/r/pip/1?t=5&file=notes.md&view=changes&entity=4");
  await viewer.openHour(2);
  expect(addressOf(viewer)).toBe("/runs/r/pip/2?file=notes.md&view=changes");
});

test.each([
  ["before it is made", 10, 1, "notes.md", "t=11&file=notes.md"],
  ["after a later edit", 50, 1, "notes.md", "t=11&file=notes.md"],
  ["while it stands", 20, 1, "notes.md", "t=20&file=notes.md"],
  ["that only the snapshot shows", 20, 2, "diary.md", "t=20&file=diary.md&version=end"],
])("opening the file of an edit %s shows that edit", async (_, t, call, path, query) => {
  const viewer = await open(`/runs/r/hana/1?t=${t}`);
  openEdit(viewer, ENTRIES[call], path);
  expect(writeLink(viewer.link, "")).toBe(query);
});
