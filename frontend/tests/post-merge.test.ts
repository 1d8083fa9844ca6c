import fc from "fast-check";
import { expect, test } from "vitest";
import { changeBetween, merge } from "../src/features/posts/editor/merge";

const merged = (...[base, mine, theirs]: string[]) => {
  const text = (markdown: string) => ({ title: "", markdown });
  return merge(text(base), text(mine), text(theirs))?.markdown;
};

test("a change turns one text into the other", () => {
  const text = fc.string({ unit: fc.constantFrom("a", "b", "\n") });
  const holds = fc.property(text, text, (before, after) => {
    const { from, to, insert } = changeBetween(before, after);
    expect(before.slice(0, from) + insert + before.slice(to)).toBe(after);
  });
  fc.assert(holds, { seed: 1 });
});

test("edits of different lines are both kept", () => {
  expect(merged("one\ntwo\n", "One\ntwo\n", "one\ntwo\n\nlink\n")).toBe("One\ntwo\n\nlink\n");
  expect(merged("one\ntwo", "one\ntwo!", "two")).toBeUndefined();
  expect(merged("one\n\ntwo", "one\n\ntwo!", "1\n\ntwo")).toBe("1\n\ntwo!");
});

test("edits of one line, or of one place, are not merged", () => {
  expect(merged("one two", "One two", "one Two")).toBeUndefined();
  expect(merged("one\n", "one\nmine\n", "one\ntheirs\n")).toBeUndefined();
  expect(merged("a\nb\nc\n", "a\nB\nc\n", "")).toBeUndefined();
});
