import fc from "fast-check";
import { expect, test } from "vitest";
import { isBranch, type JsonValue, parseJson } from "../src/ui/content/exact-json";
import { findMatches } from "../src/ui/content/find-matches";
import { shownText } from "../src/ui/content/markdown";

const found = (text: string, words: string) =>
  findMatches(text, words).map(({ start, end }) => text.slice(start, end));

test.each([
  ["strasse", "Straße"],
  ["istanbul", "İstanbul"],
  ["οδός", "ΟΔΌΣ"],
  [`"it's"`, "“it’s”"],
  ["block 12", "Ｂｌｏｃｋ　１２"],
  ["café", "cafe\u0301"],
  ["ガラス", "ｶﾞﾗｽ"],
  ["tall tower", "tall\n    tower"],
  ["塔です。次", "塔です。\n次"],
  ["塔🧱", "\\u5854\\ud83e\\uddf1"],
  ['say "hi"', 'say \\"hi\\"'],
  ["a.b*", "A.B*"],
])("%s is found where the text has %s", (words, written) => {
  expect(found(`… ß ${written} ﬃ`, words)).toEqual([written]);
});

test("a letter is not found in its accented form, and no words are found nowhere", () => {
  expect([found("が café", "か"), found("café", "cafe"), found("a b", " ")]).toEqual([[], [], []]);
});

test("what Markdown shows runs on across its marks and its lines", () => {
  const shown = shownText("# Plan\n\n- The **tall** `tower`\n  [fell](https://a.test)");
  expect(found(shown, "plan the tall tower fell")).toHaveLength(1);
});

test("JSON keeps its numbers as written and its keys in order, repeats too", () => {
  expect(parseJson('{"b": 1777000000123456789, "2": [1.0], "1": "\\u5854", "b": null}')).toEqual({
    isList: false,
    fields: [
      ["b", { literal: "1777000000123456789" }],
      ["2", { isList: true, fields: [["0", { literal: "1.0" }]] }],
      ["1", "塔"],
      ["b", { literal: "null" }],
    ],
  });
  expect([parseJson('{"a": }'), parseJson("[1] 2"), parseJson("3")]).toEqual(
    Array(3).fill(undefined),
  );
});

test("any JSON is read to the values that it spells", () => {
  function plain(value: JsonValue): unknown {
    if (typeof value === "string") return value;
    if (!isBranch(value)) return JSON.parse(value.literal);
    const fields = value.fields.map(([name, item]) => [name, plain(item)]);
    return value.isList ? fields.map(([, item]) => item) : Object.fromEntries(fields);
  }
  fc.assert(
    fc.property(fc.jsonValue(), fc.nat(2), (value, indent) => {
      const text = JSON.stringify([value], null, indent);
      expect(JSON.stringify(plain(parseJson(text) ?? ""))).toBe(JSON.stringify([value]));
    }),
    { seed: 1 },
  );
});

test.each([
  ["unverified, Verified, verified_by", "verified", ["Verified"]],
  ["башнями, Башня", "башня", ["Башня"]],
  ["état, tat", "tat", ["tat"]],
  ["高い塔がtowerだ", "塔", ["塔"]],
  ["高い塔がtowerだ", "tower", ["tower"]],
  ["a.md5 b.md", ".md", [".md"]],
])("in %s, the whole word %s is marked alone", (text, words, marked) => {
  const found = findMatches(text, words, true);
  expect(found.map(({ start, end }) => text.slice(start, end))).toEqual(marked);
});
