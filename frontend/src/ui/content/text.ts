/** A range of a text, by offsets. */
export interface TextRange {
  start: number;
  end: number;
}

/** A range to draw with a CSS class. A text's styled ranges are in order and never overlap. */
export interface StyledRange extends TextRange {
  class: string;
}

export interface Block extends TextRange {
  /** The number of the line it starts in, from 1. */
  line: number;
  lines: number;
}

/** The most characters in a block. Browsers lay out a long line far slower than its parts. */
export const LONGEST_BLOCK = 4000;
export const LINE_HEIGHT = 18;
const CHARACTERS_A_ROW = 60;

/** Cuts text into blocks of at most `most` lines. Only an overlong line is cut in its middle. */
export function splitBlocks(text: string, most: number): Block[] {
  const blocks: Block[] = [];
  for (let start = 0, line = 1; start < text.length; ) {
    const rest = text.slice(start, start + LONGEST_BLOCK);
    let [length, lines] = [0, 0];
    while (lines < most && length < rest.length) {
      const newline = rest.indexOf("\n", length);
      if (newline < 0) break;
      length = newline + 1;
      lines++;
    }
    const end = start + (length || withoutHalfCharacter(rest).length || 1);
    blocks.push({ start, end, line, lines: lines || 1 });
    start = end;
    line += lines;
  }
  return blocks;
}

function withoutHalfCharacter(text: string): string {
  return /[\ud800-\udbff]/.test(text[text.length - 1]) ? text.slice(0, -1) : text;
}

/** Roughly how tall a block is once its lines wrap. */
export function blockHeight({ start, end, lines }: Block): number {
  return LINE_HEIGHT * Math.max(lines, Math.ceil((end - start) / CHARACTERS_A_ROW));
}

/** Whether an offset is the first of its line. */
export function startsLine(text: string, offset: number): boolean {
  return offset === 0 || text[offset - 1] === "\n";
}
