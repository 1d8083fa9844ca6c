import type { ComponentChild } from "preact";
import { useMemo } from "preact/hooks";
import { lastAtOrBefore } from "../playback/search";
import type { Language } from "./languages";
import { useLoadable } from "./loadable";
import { LongList } from "./long-list";
import { type Block, blockHeight, type Mark, type Stretch, splitBlocks, startsLine } from "./text";
import "./code.css";

const LINES_A_BLOCK = 40;

interface Props {
  text: string;
  label: string;
  language?: Language;
  numbered?: boolean;
}

/** Text of any length in a fixed-width font. */
export function Code({ text, label, language, numbered }: Props) {
  const marks = useHighlight(text, language);
  const blocks = useMemo(() => splitBlocks(text, LINES_A_BLOCK), [text]);
  return (
    <LongList class="code" label={label} items={blocks} heightOf={blockHeight}>
      {(block) =>
        numbered ? (
          <NumberedLines text={text} marks={marks} block={block} />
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

function NumberedLines({ text, marks, block }: MarkedText & { block: Block }) {
  return splitBlocks(text.slice(block.start, block.end), 1).map((line, index) => {
    const start = block.start + line.start;
    const number = startsLine(text, start) ? block.line + index : undefined;
    return (
      <div key={start} class="code-line" data-number={number}>
        <span class="code-text">
          <Marked text={text} marks={marks} start={start} end={block.start + line.end} />
        </span>
      </div>
    );
  });
}

/** One stretch of a text, with the marks that fall in it. */
export function Marked({ text, marks, start, end }: MarkedText & Stretch) {
  const pieces: ComponentChild[] = [];
  let at = start;
  const first = lastAtOrBefore(start, (index) => marks[index].end, 0, marks.length) + 1;
  for (let index = first; index < marks.length && marks[index].start < end; index++) {
    const mark = marks[index];
    const from = Math.max(mark.start, start);
    if (from > at) pieces.push(text.slice(at, from));
    at = Math.min(mark.end, end);
    pieces.push(<span class={mark.class}>{text.slice(from, at)}</span>);
  }
  return [...pieces, text.slice(at, end)];
}

/** No marks until the highlighter has loaded. */
export function useHighlight(text: string, language: Language | undefined): readonly Mark[] {
  const load = async () => language && (await import("./highlight")).highlight(text, language);
  return useLoadable(load, [text, language]).value ?? [];
}
