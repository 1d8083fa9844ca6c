import type { ComponentChild } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { lastAtOrBefore } from "../../playback/binary-search";
import type { Language } from "./languages";
import { LongList } from "./long-list";
import { Match, useMatches } from "./match";
import { ReferencedText } from "./referenced-text";
import {
  type Block,
  blockHeight,
  LINE_HEIGHT,
  type StyledRange,
  splitBlocks,
  startsLine,
  type TextRange,
} from "./text";
import "./code.css";
import { useLoadable } from "../async";
import { showControlCharacters } from "../control-characters";

const LINES_A_BLOCK = 40;

/** Numbers the lines of a text. */
export interface Numbering {
  /** The line to highlight and scroll to, from 1. */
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
  const styles = useHighlight(text, language);
  const found = useMatches(text);
  const blocks = useMemo(() => splitBlocks(text, LINES_A_BLOCK), [text]);
  // The list goes to the chosen line's block. Once that is drawn, the line takes over.
  const chosen = numbering?.chosen ?? null;
  const [reached, setReached] = useState<number | null>(null);
  const targetLine = chosen === reached ? null : chosen;
  const pinned = blocks.findIndex(({ line, lines, end }) =>
    targetLine === null ? found[0]?.start < end : targetLine < line + lines,
  );
  return (
    <LongList class="code" label={label} items={blocks} heightOf={blockHeight} pinned={pinned}>
      {(block) =>
        numbering ? (
          <NumberedLines {...{ text, styles, block, numbering, targetLine }} onReach={setReached} />
        ) : (
          <div class="code-text">
            <StyledText {...{ text, styles, found }} start={block.start} end={block.end} />
          </div>
        )
      }
    </LongList>
  );
}

interface StyledTextProps {
  text: string;
  styles?: readonly StyledRange[];
  /** Where a search's words are. */
  found?: readonly TextRange[];
}

interface LinesProps extends StyledTextProps {
  block: Block;
  numbering: Numbering;
  /** The chosen line, until it has been scrolled to. */
  targetLine: number | null;
  onReach(line: number): void;
}

function NumberedLines({ text, styles, block, numbering, targetLine, onReach }: LinesProps) {
  const chosen = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const element = chosen.current;
    if (!element || targetLine === null) return;
    onReach(targetLine);
    requestAnimationFrame(() => bringIntoView(element));
  }, [targetLine]);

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
          <StyledText text={text} styles={styles} start={start} end={block.start + line.end} />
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

/** One range of a text, with its styles, search matches and references. */
export function StyledText(props: StyledTextProps & TextRange & { lead?: string }) {
  const { text, styles = [], found = [], start, end, lead } = props;
  const plain: Draw = (from, to) => showControlCharacters(text.slice(from, to));
  const marked = around(styles, plain, (style, words) => <span class={style.class}>{words}</span>);
  const draw = around(found, marked, (_, words) => <Match>{words}</Match>);
  return (
    <ReferencedText
      text={text.slice(start, end)}
      lead={lead}
      draw={(from, to) => draw(start + from, start + to)}
    />
  );
}

type Draw = (start: number, end: number) => ComponentChild;

/** Draws as `inner` does, and wraps the parts that lie in `ranges`. */
function around<T extends TextRange>(
  ranges: readonly T[],
  inner: Draw,
  wrap: (range: T, words: ComponentChild) => ComponentChild,
): Draw {
  if (ranges.length === 0) return inner;
  return (start, end) => {
    if (start === end) return null;
    const pieces: ComponentChild[] = [];
    let at = start;
    const first = lastAtOrBefore(start, (index) => ranges[index].end, 0, ranges.length) + 1;
    for (let index = first; ranges[index]?.start < end; index++) {
      const from = Math.max(ranges[index].start, start);
      if (from > at) pieces.push(inner(at, from));
      at = Math.min(ranges[index].end, end);
      pieces.push(wrap(ranges[index], inner(from, at)));
    }
    return [...pieces, inner(at, end)];
  };
}

/** Empty until the highlighter has loaded. */
export function useHighlight(text: string, language: Language | undefined): readonly StyledRange[] {
  const load = async () => language && (await import("./highlight")).highlight(text, language);
  return useLoadable(load, [text, language]).value ?? [];
}
