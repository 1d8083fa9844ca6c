import "./found.css";
import { type ComponentChildren, createContext } from "preact";
import { useContext, useEffect, useMemo, useRef } from "preact/hooks";
import { findIn } from "./finding";
import type { Stretch } from "./text";
import { releasePin } from "./virtual-list";

const SCROLLERS = ".long-list, .virtual-list";
/** A mark nearer than this to the edge of its box has too little around it to be read. */
const MARGIN_PX = 36;
/** Lists measure what they have drawn over the next few frames, and that moves it. */
const SETTLING_FRAMES = 10;

/** The words of the search that led here. */
export class Sought {
  /** A box goes to its first mark alone, and is then the reader's to scroll. */
  readonly firstMarks = new WeakMap<Element, Element>();

  constructor(readonly words: string) {}
}

/** Has the words marked in all text inside its provider. */
export const Seeking = createContext<Sought | null>(null);

export function useFound(text: string): readonly Stretch[] {
  const words = useContext(Seeking)?.words ?? "";
  return useMemo(() => findIn(text, words), [text, words]);
}

export function Found({ children }: { children: ComponentChildren }) {
  const sought = useContext(Seeking);
  const mark = useRef<HTMLElement>(null);
  useEffect(() => {
    let frame = 0;
    function keepShowing(frames: number): void {
      if (!sought || !mark.current || !show(mark.current, sought)) return;
      if (frames > 0) frame = requestAnimationFrame(() => keepShowing(frames - 1));
    }
    keepShowing(SETTLING_FRAMES);
    return () => cancelAnimationFrame(frame);
  }, [sought]);
  return (
    <mark ref={mark} class="found">
      {children}
    </mark>
  );
}

/**
 * Says whether the mark is the first in a box. Scrolls the boxes alone: `scrollIntoView` would move
 * a page that embeds this one too.
 */
function show(mark: Element, sought: Sought, inside = mark): boolean {
  const { firstMarks } = sought;
  const box = inside.parentElement?.closest(SCROLLERS);
  if (!box || (firstMarks.get(box) ?? mark) !== mark) return false;
  firstMarks.set(box, mark);
  const view = box.getBoundingClientRect();
  const offset = mark.getBoundingClientRect().top - view.top;
  // The transcript has an entry's start at its very top, and should stay so.
  const least = box.matches(".long-list") && box.scrollTop > 0 ? MARGIN_PX : 0;
  if (offset < least || offset > view.height - MARGIN_PX) {
    if (box.scrollHeight > box.clientHeight) releasePin(box);
    box.scrollTop += offset - view.height / 3;
  }
  show(mark, sought, box);
  return true;
}
