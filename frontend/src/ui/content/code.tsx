import type { ComponentChild } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { lastAtOrBefore } from "../../playback/search";
import { Found, useFound } from "./found";
import type { Language } from "./languages";
import { LongList } from "./long-list";
import { Spotted } from "./spots";
import {
  type Block,
  blockHeight,
  LINE_HEIGHT,
  type Mark,
  type Stretch,
  splitBlocks,
  startsLine,
} from "./text";
import "./code.css";
import { useLoadable } from "../async";
import { reveal } from "../reveal";

const LINES_A_BLOCK = 40;

/** Numbers the lines of a text. */
export interface Numbering {
  /** The line to mark and scroll to, from 1. */
  chosen: number | null;
  /** Drawn over a line's number. */
  gutter(line: number): ComponentChild;
}

interface Props {
  text: string;
  label: string;
  language?: Language;
  numbering?: Numbering;
}

/** Text of any length in a fixed-width font. */
export function Code({ text, label, language, numbering }: Props) {
  const marks = useHighlight(text, language);
  const found = useFound(text);
  const blocks = useMemo(() => splitBlocks(text, LINES_A_BLOCK), [text]);
  // The list goes to the chosen line's block. Once that is drawn, the line takes over.
  const chosen = numbering?.chosen ?? null;
  const [reached, setReached] = useState<number | null>(null);
  const sought = chosen === reached ? null : chosen;
  const pinned = blocks.findIndex(({ line, lines, end }) =>
    sought === null ? found[0]?.start < end : sought < line + lines,
  );
  return (
    <LongList class="code" label={label} items={blocks} heightOf={blockHeight} pinned={pinned}>
      {(block) =>
        numbering ? (
          <NumberedLines {...{ text, marks, block, numbering, sought }} onReach={setReached} />
        ) : (
          <div class="code-text">
            <Marked {...{ text, marks, found }} start={block.start} end={block.end} />
          </div>
        )
      }
    </LongList>
  );
}

interface MarkedText {
  text: string;
  marks?: readonly Mark[];
  /** Where a search's words are. */
  found?: readonly Stretch[];
}

interface LinesProps extends MarkedText {
  block: Block;
  numbering: Numbering;
  /** The chosen line, until it has been scrolled to. */
  sought: number | null;
  onReach(line: number): void;
}

function NumberedLines({ text, marks, block, numbering, sought, onReach }: LinesProps) {
  const chosen = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const element = chosen.current;
    if (!element || sought === null) return;
    onReach(sought);
    requestAnimationFrame(() => bringIntoView(element));
  }, [sought]);

  return splitBlocks(text.slice(block.start, block.end), 1).map((line, index) => {
    const start = block.start + line.start;
    const number = startsLine(text, start) ? block.line + index : undefined;
    const isChosen = number === numbering.chosen;
    return (
      <div
        key={start}
        ref={isChosen ? chosen : undefined}
        class="code-line"
        data-number={number}
        aria-current={isChosen ? "location" : undefined}
      >
        {number && numbering.gutter(number)}
        <span class="code-text">
          <Marked text={text} marks={marks} start={start} end={block.start + line.end} />
        </span>
      </div>
    );
  });
}

/** Scrolls the list alone: `scrollIntoView` would move a page that embeds this one too. */
function bringIntoView(line: HTMLElement): void {
  const list = line.closest(".long-list");
  if (!list) return;
  const view = list.getBoundingClientRect();
  const offset = line.getBoundingClientRect().top - view.top;
  if (offset < 0 || offset > view.height - LINE_HEIGHT) list.scrollTop += offset - view.height / 3;
}

/** One stretch of a text, with the marks that fall in it. */
export function Marked(props: MarkedText & Stretch & { lead?: string }) {
  const { text, marks = [], found = [], start, end, lead } = props;
  const plain: Draw = (from, to) => reveal(text.slice(from, to));
  const marked = around(marks, plain, (mark, words) => <span class={mark.class}>{words}</span>);
  const draw = around(found, marked, (_, words) => <Found>{words}</Found>);
  return (
    <Spotted
      text={text.slice(start, end)}
      lead={lead}
      draw={(from, to) => draw(start + from, start + to)}
    />
  );
}

type Draw = (start: number, end: number) => ComponentChild;

/** Draws as `inner` does, and wraps whatever lies in one of the stretches. */
function around<T extends Stretch>(
  stretches: readonly T[],
  inner: Draw,
  wrap: (stretch: T, words: ComponentChild) => ComponentChild,
): Draw {
  if (stretches.length === 0) return inner;
  return (start, end) => {
    if (start === end) return null;
    const pieces: ComponentChild[] = [];
    let at = start;
    const first = lastAtOrBefore(start, (index) => stretches[index].end, 0, stretches.length) + 1;
    for (let index = first; stretches[index]?.start < end; index++) {
      const from = Math.max(stretches[index].start, start);
      if (from > at) pieces.push(inner(at, from));
      at = Math.min(stretches[index].end, end);
      pieces.push(wrap(stretches[index], inner(from, at)));
    }
    return [...pieces, inner(at, end)];
  };
}

/** No marks until the highlighter has loaded. */
export function useHighlight(text: string, language: Language | undefined): readonly Mark[] {
  const load = async () => language && (await import("./highlight")).highlight(text, language);
  return useLoadable(load, [text, language]).value ?? [];
}
