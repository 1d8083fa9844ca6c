import "./found.css";
import { type ComponentChildren, createContext } from "preact";
import { useContext, useEffect, useMemo, useRef } from "preact/hooks";
import { findIn } from "./finding";
import type { Stretch } from "./text";
import { releasePin } from "./virtual-list";

const SCROLLERS = ".long-list, .virtual-list";
/** A mark nearer than this to the edge of its box has too little around it to be read. */
const MARGIN_PX = 36;

/** The words of the search that led here. */
export class Sought {
  /** A box goes to its first mark once, and is then the reader's to scroll. */
  readonly scrolled = new WeakSet<Element>();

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
    // The lists around it have measured their items by the next frame.
    const frame = requestAnimationFrame(() => sought && mark.current && show(mark.current, sought));
    return () => cancelAnimationFrame(frame);
  }, [sought]);
  return (
    <mark ref={mark} class="found">
      {children}
    </mark>
  );
}

/** Scrolls the boxes alone: `scrollIntoView` would move a page that embeds this one too. */
function show(mark: Element, { scrolled }: Sought): void {
  for (
    let box = mark.closest(SCROLLERS);
    box;
    box = box.parentElement?.closest(SCROLLERS) ?? null
  ) {
    if (scrolled.has(box)) return;
    scrolled.add(box);
    const view = box.getBoundingClientRect();
    const offset = mark.getBoundingClientRect().top - view.top;
    if (offset >= 0 && offset <= view.height - MARGIN_PX) continue;
    if (box.scrollHeight > box.clientHeight) releasePin(box);
    box.scrollTop += offset - view.height / 3;
  }
}
