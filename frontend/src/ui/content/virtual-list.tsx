import {
  elementScroll,
  observeElementOffset,
  observeElementRect,
  Virtualizer,
} from "@tanstack/virtual-core";
import type { ComponentChildren, HTMLAttributes } from "preact";
import { useCallback, useLayoutEffect, useReducer, useRef, useState } from "preact/hooks";
import { scrollerOf } from "../scroller";
import "./virtual-list.css";

const SCROLL_KEYS = ["ArrowUp", "ArrowDown", "PageUp", "PageDown", "Home", "End"];
/** An item of which less than this shows at the top does not count as in view. */
const SLIVER_PX = 8;
const EDGE_KEYS: Record<string, Edge> = {
  Home: "start",
  End: "end",
  "Meta+ArrowUp": "start",
  "Meta+ArrowDown": "end",
};
const RELEASE = "releasepin";

type Edge = "start" | "end";

/** Lets the lists around an element be scrolled by a script, as they would be by hand. */
export function releasePin(element: Element): void {
  element.dispatchEvent(new Event(RELEASE, { bubbles: true }));
}

interface Props<T> extends Omit<HTMLAttributes<HTMLDivElement>, "children"> {
  items: readonly T[];
  /** Names an item, so that the view holds still when others arrive above it. */
  keyOf?: (item: T) => string | number;
  /** A guess in pixels, used until the item has been drawn. */
  heightOf: (item: T) => number;
  /** The index of an item to keep in view until the user scrolls, or -1. */
  pinned?: number;
  /** Keeps that item at the top, and not just anywhere in view. */
  pinsToTop?: boolean;
  /** The share of the view to keep below the pinned item. */
  lookahead?: number;
  onScrollByHand?: () => void;
  /** Receives the index of the first item in view, whenever that changes. */
  onTopItem?: (index: number) => void;
  children: (item: T, index: number) => ComponentChildren;
}

/** A scrolling box that draws only the items in view. */
export function VirtualList<T>({
  items,
  keyOf,
  heightOf,
  pinned = -1,
  pinsToTop = false,
  lookahead = 0,
  onScrollByHand,
  onTopItem,
  children,
  ...attributes
}: Props<T>) {
  const released = useRef(false);
  /** Where Home or End has sent the list. It stays there while items are measured or arrive. */
  const [edge, setEdge] = useState<Edge | null>(null);
  const box = useRef<HTMLDivElement>(null);
  const instance = useRef<Virtualizer<HTMLDivElement, HTMLDivElement>>(null);
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  const viewHeight = instance.current?.scrollRect?.height ?? 0;

  const options = {
    count: items.length,
    getScrollElement: () => box.current,
    estimateSize: (index: number) => heightOf(items[index]),
    // A new function here has the whole list laid out again.
    getItemKey: useCallback((index: number) => keyOf?.(items[index]) ?? index, [items, keyOf]),
    overscan: 4,
    scrollPaddingEnd: Math.round(lookahead * viewHeight),
    // Only this anchor holds the view when items arrive; the threshold stops it sticking to the end.
    anchorTo: "end" as const,
    scrollEndThreshold: -1,
    scrollToFn: elementScroll,
    observeElementRect,
    observeElementOffset,
    onChange: () => redraw(),
  };
  instance.current ??= new Virtualizer(options);
  const list = instance.current;
  list.setOptions(options);
  const height = list.getTotalSize();

  useLayoutEffect(() => list._didMount(), [list]);
  useLayoutEffect(() => list._willUpdate());
  useLayoutEffect(() => {
    released.current = false;
    if (pinned >= 0) setEdge(null);
  }, [pinned, pinsToTop]);
  useLayoutEffect(() => {
    if (pinned >= 0 && !released.current) {
      list.scrollToIndex(pinned, { align: pinsToTop ? "start" : "auto" });
    } else if (edge === "start") list.scrollToOffset(0);
    else if (edge === "end") list.scrollToEnd();
    else return;
    // The browser reports a scroll a frame late, and at speed every frame would be drawn empty.
    box.current?.dispatchEvent(new Event("scroll"));
    return list.cancelScroll;
  }, [list, pinned, pinsToTop, edge, height, viewHeight]);

  const top = list.getVirtualItemForOffset((list.scrollOffset ?? 0) + SLIVER_PX)?.index ?? 0;
  useLayoutEffect(() => onTopItem?.(top), [top]);

  // The list scrolls itself too, so a scroll event cannot tell who did it. A gesture can.
  const release = () => {
    if (height <= viewHeight) return;
    released.current = true;
    list.cancelScroll();
    setEdge(null);
    onScrollByHand?.();
  };
  useLayoutEffect(() => {
    const element = box.current;
    element?.addEventListener(RELEASE, release);
    return () => element?.removeEventListener(RELEASE, release);
  });
  const scrolling: HTMLAttributes<HTMLDivElement> = {
    tabIndex: 0,
    onWheel: release,
    onTouchMove: release,
    // Only the scrollbar is the box itself.
    onMouseDown: ({ target }) => (target === box.current ? release() : setEdge(null)),
    onKeyDownCapture: ({ key }) => (SCROLL_KEYS.includes(key) ? release() : setEdge(null)),
    // The browser would glide to where the end was before the items on the way were measured.
    onKeyDown: (event) => {
      const asked = EDGE_KEYS[event.metaKey ? `Meta+${event.key}` : event.key];
      if (!asked || scrollerOf(event.target as Element) !== box.current) return;
      event.preventDefault();
      // The focus would be lost with its item, and the next key with it.
      box.current?.focus({ preventScroll: true });
      setEdge(asked);
    },
  };

  return (
    <div {...scrolling} {...attributes} class={`virtual-list ${attributes.class}`} ref={box}>
      <div style={{ height: `${height}px` }}>
        {list.getVirtualItems().map(({ key, index, start }) => (
          <div key={key} data-index={index} ref={list.measureElement} style={{ top: `${start}px` }}>
            {children(items[index], index)}
          </div>
        ))}
      </div>
    </div>
  );
}
