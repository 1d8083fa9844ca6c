import type { ComponentChild } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { lastAtOrBefore } from "../playback/search";
import type { Language } from "./languages";
import { useLoadable } from "./loadable";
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
import { reveal } from "../ui/reveal";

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
  const blocks = useMemo(() => splitBlocks(text, LINES_A_BLOCK), [text]);
  // The list goes to the chosen line's block. Once that is drawn, the line takes over.
  const chosen = numbering?.chosen ?? null;
  const [reached, setReached] = useState<number | null>(null);
  const sought = chosen === reached ? null : chosen;
  const pinned = blocks.findIndex(({ line, lines }) => sought !== null && sought < line + lines);
  return (
    <LongList class="code" label={label} items={blocks} heightOf={blockHeight} pinned={pinned}>
      {(block) =>
        numbering ? (
          <NumberedLines {...{ text, marks, block, numbering, sought }} onReach={setReached} />
        ) : (
          <div class="code-text">
            <Marked text={text} marks={marks} start={block.start} end={block.end} />
          </div>
        )
      }
    </LongList>
  );
}

interface MarkedText {
  text: string;
  marks: readonly Mark[];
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
export function Marked({ text, marks, start, end }: MarkedText & Stretch) {
  return (
    <Spotted
      text={text.slice(start, end)}
      draw={(from, to) => withMarks(text, marks, start + from, start + to)}
    />
  );
}

function withMarks(text: string, marks: readonly Mark[], start: number, end: number) {
  if (start === end) return null;
  const stretch = (from: number, to: number) => reveal(text.slice(from, to));
  const pieces: ComponentChild[] = [];
  let at = start;
  const first = lastAtOrBefore(start, (index) => marks[index].end, 0, marks.length) + 1;
  for (let index = first; index < marks.length && marks[index].start < end; index++) {
    const mark = marks[index];
    const from = Math.max(mark.start, start);
    if (from > at) pieces.push(stretch(at, from));
    at = Math.min(mark.end, end);
    pieces.push(<span class={mark.class}>{stretch(from, at)}</span>);
  }
  return [...pieces, stretch(at, end)];
}

/** No marks until the highlighter has loaded. */
export function useHighlight(text: string, language: Language | undefined): readonly Mark[] {
  const load = async () => language && (await import("./highlight")).highlight(text, language);
  return useLoadable(load, [text, language]).value ?? [];
}
