import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { compare, type DiffLine } from "../src/ui/content/compare";
import { highlight } from "../src/ui/content/highlight";
import { languageOf } from "../src/ui/content/languages";
import { LONGEST_BLOCK, splitBlocks, type TextRange } from "../src/ui/content/text";

const SEEDED = { seed: 1, numRuns: 200 };
const cut = (text: string, { start, end }: TextRange) => text.slice(start, end);

describe("splitting text", () => {
  const piece = fc.constantFrom("\n", "a", "塔", "x".repeat(3999), "😀".repeat(2500));
  const texts = fc.array(piece).map((pieces) => pieces.join(""));

  test("blocks are small, lose nothing, keep characters whole and know their line", () => {
    fc.assert(
      fc.property(texts, fc.integer({ min: 1, max: 5 }), (text, most) => {
        const blocks = splitBlocks(text, most);
        expect(blocks.map((block) => cut(text, block)).join("")).toBe(text);
        for (const block of blocks) {
          expect(block.end - block.start).toBeLessThanOrEqual(LONGEST_BLOCK);
          expect(block.lines).toBeLessThanOrEqual(most);
          expect(cut(text, block)).not.toMatch(/\p{Surrogate}/u);
          expect(block.line).toBe(text.slice(0, block.start).split("\n").length);
        }
      }),
      SEEDED,
    );
  });
});

describe("comparing", () => {
  const side = (lines: DiffLine[], without: DiffLine["kind"]) =>
    lines
      .filter(({ kind }) => kind !== without)
      .map((line) => cut(line.text, line))
      .join("");
  const words = (line: DiffLine) => line.styles.map((mark) => cut(line.text, mark));
  const files = fc
    .array(fc.constantFrom("a\n", "b c\n", "b d\n", "\n"))
    .map((lines) => lines.join(""));

  test("a diff holds both texts", () => {
    fc.assert(
      fc.property(files, files, (before, after) => {
        const lines = compare(before, after);
        expect([side(lines, "added"), side(lines, "removed")]).toEqual([before, after]);
      }),
      SEEDED,
    );
  });

  test("changed words are marked, and neighbours as one phrase", () => {
    const lines = compare(
      "# Rock\nThe rock makes nothing useful here.",
      "# Rock\nThe rock makes new blocks here.",
    );
    expect(lines.map(({ kind }) => kind)).toEqual(["same", "removed", "added"]);
    expect(lines.map(words)).toEqual([[], ["nothing useful"], ["new blocks"]]);
  });

  test("a rewritten line has no words marked", () => {
    expect(compare("one two three", "four five six").map(words)).toEqual([[], []]);
  });

  test("adding to a file with no last newline changes only what was added", () => {
    expect(compare("a", "a\nb").map(({ kind }) => kind)).toEqual(["same", "added"]);
  });

  test("texts too unlike to compare still give a true diff", () => {
    const file = (word: string) =>
      `top\n${Array.from({ length: 40_000 }, (_, i) => `${word} ${i}\n`).join("")}`;
    const lines = compare(file("old"), file("new"));
    expect(lines[0].kind).toBe("same");
    expect([side(lines, "added"), side(lines, "removed")]).toEqual([file("old"), file("new")]);
  });
});

describe("highlighting", () => {
  test("styles fall on the right characters after ones that HTML escapes", () => {
    const text = `if a < b & c: print("<span class='x'>&amp;</span>", 12)`;
    expect(highlight(text, "python").map((mark) => [cut(text, mark), mark.class])).toEqual([
      ["if", "hljs-keyword"],
      ["print", "hljs-built_in"],
      [`"<span class='x'>&amp;</span>"`, "hljs-string"],
      ["12", "hljs-number"],
    ]);
  });

  test("text that would be slow to highlight stays plain", () => {
    expect(highlight(`if ${"a".repeat(5000)}`, "python")).toEqual([]);
    expect(highlight(`if${"\n".repeat(5000)}`, "python")).toEqual([]);
  });

  test("a file's extension names its language", () => {
    const paths = ["a/b.PY", "notes.md", "Makefile", "x.constructor"];
    expect(paths.map(languageOf)).toEqual(["python", "markdown", undefined, undefined]);
  });
});
