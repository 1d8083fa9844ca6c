import "./match.css";
import { type ComponentChildren, createContext } from "preact";
import { useContext, useEffect, useMemo, useRef } from "preact/hooks";
import { findMatches } from "./find-matches";
import type { TextRange } from "./text";
import { releasePin } from "./virtual-list";

const SCROLLERS = ".long-list, .virtual-list";
/** A match nearer than this to the edge of its box is scrolled further in. */
const MARGIN_PX = 36;
/** Lists measure what they have drawn over the next few frames, and that moves it. */
const SETTLING_FRAMES = 10;

/** The search text to highlight. */
export class SearchTerm {
  /** A box scrolls only to its first match. After that, the user scrolls it. */
  readonly firstMatches = new WeakMap<Element, Element>();

  constructor(
    private readonly words: string,
    private readonly wholeWords = false,
  ) {}

  rangesIn(text: string): TextRange[] {
    return findMatches(text, this.words, this.wholeWords);
  }
}

/** Highlights the search text in all text inside its provider. */
export const SearchTermContext = createContext<SearchTerm | null>(null);

export function useMatches(text: string): readonly TextRange[] {
  const term = useContext(SearchTermContext);
  return useMemo(() => term?.rangesIn(text) ?? [], [text, term]);
}

export function Match({ children }: { children: ComponentChildren }) {
  const term = useContext(SearchTermContext);
  const mark = useRef<HTMLElement>(null);
  useEffect(() => {
    let frame = 0;
    function keepShowing(frames: number): void {
      if (!term || !mark.current || !show(mark.current, term)) return;
      if (frames > 0) frame = requestAnimationFrame(() => keepShowing(frames - 1));
    }
    keepShowing(SETTLING_FRAMES);
    return () => cancelAnimationFrame(frame);
  }, [term]);
  return (
    <mark ref={mark} class="search-match">
      {children}
    </mark>
  );
}

/**
 * Returns whether the match is the first in its box. It scrolls only the boxes, since
 * `scrollIntoView` would also move a page that embeds this one.
 */
function show(mark: Element, term: SearchTerm, inside = mark): boolean {
  const { firstMatches } = term;
  const box = inside.parentElement?.closest(SCROLLERS);
  if (!box || (firstMatches.get(box) ?? mark) !== mark) return false;
  firstMatches.set(box, mark);
  const view = box.getBoundingClientRect();
  const offset = mark.getBoundingClientRect().top - view.top;
  // The transcript has an entry's start at its very top, and should stay so.
  const least = box.matches(".long-list") && box.scrollTop > 0 ? MARGIN_PX : 0;
  if (offset < least || offset > view.height - MARGIN_PX) {
    if (box.scrollHeight > box.clientHeight) releasePin(box);
    box.scrollTop += offset - view.height / 3;
  }
  show(mark, term, box);
  return true;
}
