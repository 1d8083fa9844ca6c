import fc from "fast-check";
import { expect, test } from "vitest";
import { CAMERA_MODES } from "../src/api/constants";
import { type Link, linkTo, readLink, writeLink } from "../src/features/replay/link";
import { DIAGRAM_PARTS, FILE_VIEWS, PANEL_NAMES } from "../src/features/replay/panels/selection";

const thousandths = (min: number, max: number) => fc.integer({ min, max }).map((n) => n / 1000);
const maybe = <T>(values: fc.Arbitrary<T>) => fc.option(values, { freq: 2 });
const id = fc.nat(3);
const span = fc.tuple(thousandths(0, 3), thousandths(4, 4_000_000));
const words = fc.string({ unit: "grapheme", minLength: 1 });
const coordinate = thousandths(-99_000, 99_000);
const rowName = fc
  .tuple(fc.constantFrom("", "agent02.", "v1.5.", "%E7%A9%BA."), id)
  .map((parts) => parts.join(""));

/** Its type makes a new part of the view join this test. */
const links = fc.record<Link>({
  t: fc.oneof(thousandths(0, 3), thousandths(0, 10_000_000)),
  live: fc.constant(false), // It takes the place of `t`, so it has a test of its own.
  loop: maybe(span),
  speed: fc.constantFrom(1, 0.25, 64, 1 / 3),
  skipIdle: fc.boolean(),
  zoom: maybe(span),
  camera: fc.constantFrom(...CAMERA_MODES),
  pose: maybe(fc.constant("1,-2.5,3")),
  together: fc.boolean(),
  panel: fc.constantFrom(...PANEL_NAMES),
  find: maybe(words),
  findsWholeWords: fc.boolean(),
  entry: maybe(id),
  alsoOpen: fc.array(rowName),
  unfolded: fc.array(rowName),
  transcriptPlace: maybe(rowName),
  chatPlace: maybe(id.map(String)),
  event: maybe(id),
  framesEvent: fc.boolean(),
  attempt: maybe(id),
  eventFilter: fc.constantFrom(null, "failed", "throw"),
  eventsPlace: maybe(id.map(String)),
  file: maybe(words),
  line: maybe(id),
  fileView: fc.constantFrom(...FILE_VIEWS),
  change: maybe(fc.oneof(id, fc.constant("none" as const))),
  showsFileEnd: fc.boolean(),
  entity: maybe(id),
  showsMentions: fc.boolean(),
  showsTrail: fc.boolean(),
  showsAims: fc.boolean(),
  measured: maybe(fc.array(fc.tuple(coordinate, coordinate, coordinate), { maxLength: 2 })),
  diagram: maybe(span),
  diagramParts: fc.subarray([...DIAGRAM_PARTS]),
  ghost: maybe(fc.record({ agent: words, hour: id, from: thousandths(0, 9000), at: id })),
});

test("the live edge is written in place of a moment, until the viewer leaves it", () => {
  expect(writeLink(linkTo({ t: 12, live: true, panel: "chat" }), "")).toBe("t=live&panel=chat");
  expect(readLink("t=live")).toEqual(linkTo({ live: true }));
  expect(writeLink(linkTo({ t: 12 }), "t=live")).toBe("t=12");
});

test("any view survives being written over the address of any other", () => {
  fc.assert(
    fc.property(links, links, (before, link) => {
      expect(readLink(writeLink(link, writeLink(before, "")))).toEqual(link);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("a link leaves out what is implied and keeps other parameters", () => {
  expect(writeLink(linkTo({}), "?key=abc&t=5&cam=top")).toBe("key=abc");
  expect(writeLink(linkTo({ t: 5, file: "a.md", line: 3 }), "")).toBe("t=5&file=a.md&line=3");
});

test("a link to the start with an entry open does not lead to that entry's moment", () => {
  expect(writeLink(linkTo({ t: 0, entry: 7 }), "")).toBe("t=0&entry=7");
});

test("an entry or a line is enough to say where to look", () => {
  expect(readLink("?entry=7")).toMatchObject({ t: null, transcriptPlace: "7" });
  expect(readLink("?entry=7&row=now").transcriptPlace).toBeNull();
  expect(readLink("?file=a.md&line=3")).toMatchObject({ panel: "workspace", fileView: "source" });
});

test.each([
  ["754.2", 754.2],
  [".5", 0.5],
  ["1:30", 90],
  ["12:34.5", 754.5],
  ["1:02:03", 3723],
  ["90s", 90],
  ["2m", 120],
  ["1h2m3s", 3723],
])("the moment %s is %d seconds", (given, t) => {
  expect(readLink(`?t=${given}`).t).toBe(t);
});

test("values that make no sense are ignored", () => {
  const nonsense = "t=soon&cam=drone&entry=-1&panel=x&file=&speed=0&zoom=9,5&open=x&view=3";
  expect(readLink(nonsense)).toEqual(linkTo({}));
  expect(readLink("t=1:xx&speed=Infinity&zoom=4")).toEqual(linkTo({}));
});

test("a moment with an end is a range to loop", () => {
  expect(readLink("?t=5&end=9").loop).toEqual([5, 9]);
  expect(readLink("?t=1:30&end=1:45").loop).toEqual([90, 105]);
  expect(readLink("?t=9&end=5").loop).toBeNull();
});
