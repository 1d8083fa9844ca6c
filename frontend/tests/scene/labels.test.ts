import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { overlap, spread, stackAtBottom } from "../../src/scene/label-layout";
import { speechesAt, subtitled, tagFrame } from "../../src/scene/tags";
import { wrap } from "../../src/scene/wrap";
import { bodyAt, frameOf } from "./frames";

const said = (t: number, player: string, text: string) => ({ t, player, name: player, text });
const within = (most: number) => (line: string) => [...line].length <= most;

describe("speech", () => {
  const chat = [
    said(10, "pip", "Hi"),
    said(11, "hana", "こんにちは".repeat(6)),
    said(12, "pip", "Bye"),
  ];
  const textsAt = (t: number) => [...speechesAt(chat, t).values()].map(({ text }) => text);

  test("starts when it is said, and gives way to the speaker's next message", () => {
    expect([9.9, 10, 12].map(textsAt)).toEqual([[], ["Hi"], ["Bye", chat[1].text]]);
  });

  test("stays longer if there is more to read", () => {
    expect([18, 30].map(textsAt)).toEqual([[chat[1].text], []]);
  });

  test("stands over the speaker, and is still shown for one with no body", () => {
    const frame = Object.assign(frameOf(), { t: 11.5 });
    const [pip, hana] = tagFrame(frame, [bodyAt([3, 2.5, 4])], chat);
    expect([pip.speech, pip.anchor?.x, pip.anchor?.z]).toEqual(["Hi", 3, 4]);
    expect([hana.speech, hana.anchor]).toEqual([chat[1].text, null]);
  });

  test("as subtitles leaves only names over the players, and keeps the latest that fit", () => {
    const crowd = ["pip", "a", "b", "c"].map((name, index) => said(10 + index / 10, name, name));
    const frame = Object.assign(frameOf(), { t: 11 });
    const [tag, ...subtitles] = subtitled(tagFrame(frame, [bodyAt([3, 2.5, 4])], crowd), 3);
    expect([tag.speech, tag.anchor?.x]).toEqual([undefined, 3]);
    expect(subtitles.map(({ speech }) => speech)).toEqual(["c", "b", "a"]);
  });
});

describe("wrapping", () => {
  test("breaks between words, and says when it has cut the text", () => {
    expect(wrap("one two, three four five", within(10), 2)).toEqual(["one two,", "three four…"]);
  });

  test("breaks Japanese, but never before its full stop", () => {
    const text = "いいですね。輪をのせたら門になります。";
    for (let most = 4; most < 12; most++) {
      const lines = wrap(text, within(most), 20);
      expect(lines.join("")).toBe(text);
      expect(lines.filter((line) => line.startsWith("。") || line.length > most)).toEqual([]);
    }
  });

  test("breaks a word that is too long, and keeps an emoji whole", () => {
    expect(wrap("abcdefg", within(3), 9)).toEqual(["abc", "def", "g"]);
    expect(wrap("👩‍👩‍👧👩‍👩‍👧", within(3), 9)).toEqual(["👩‍👩‍👧", "👩‍👩‍👧"]);
  });
});

describe("labels", () => {
  const room = { x: 0, y: 0, width: 800, height: 600 };

  test("of players who stand close hide nothing of each other, and stay in the picture", () => {
    const between = (min: number, max: number) => fc.integer({ min, max });
    const label = fc.record({
      x: between(-60, 60),
      y: between(-20, 60),
      width: between(40, 250),
      height: between(22, 90),
    });
    const check = fc.property(fc.array(label, { maxLength: 5 }), (labels) => {
      spread(labels, room);
      for (const one of labels) {
        expect(labels.filter((other) => overlap(one, other))).toEqual([one]);
        expect(Math.min(one.x, one.y)).toBeGreaterThanOrEqual(0);
      }
    });
    fc.assert(check, { seed: 1 });
  });

  test("make room by sliding a bubble aside, not by moving a name away", () => {
    const bubble = { x: 200, y: 260, width: 230, height: 60 };
    const name = { x: 370, y: 295, width: 40, height: 22 };
    spread([bubble, name], room);
    expect([bubble.x, bubble.y, name.x, name.y]).toEqual([140, 260, 370, 295]);
  });

  test("of speech keep off a player who stands behind the speaker", () => {
    const bubble = { x: 200, y: 260, width: 230, height: 60, speech: true };
    const body = { x: 290, y: 240, width: 50, height: 100 };
    spread([bubble], room, [body]);
    expect(overlap(bubble, body)).toBe(false);
  });

  test("of subtitles keep their order, whichever is the longer", () => {
    const subtitles = [300, 100, 200].map((width) => ({ x: 50, y: 0, width, height: 20 }));
    stackAtBottom(subtitles, room);
    spread(subtitles, room);
    expect(subtitles.map(({ y }) => y)).toEqual([580, 560, 540]);
  });

  test("with no room above or beside go to the foot of the picture, not over their owners", () => {
    const first = { x: 80, y: 0, width: 200, height: 60 };
    const second = { x: 60, y: 0, width: 230, height: 60 };
    spread([first, second], { x: 0, y: 0, width: 380, height: 280 });
    expect([first.y, second.x, second.y]).toEqual([0, 60, 220]);
  });
});
