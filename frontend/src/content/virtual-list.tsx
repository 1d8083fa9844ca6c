import {
  elementScroll,
  observeElementOffset,
  observeElementRect,
  Virtualizer,
} from "@tanstack/virtual-core";
import type { ComponentChildren, HTMLAttributes } from "preact";
import { useCallback, useLayoutEffect, useReducer, useRef } from "preact/hooks";
import "./virtual-list.css";

const SCROLL_KEYS = ["ArrowUp", "ArrowDown", "PageUp", "PageDown", "Home", "End"];

interface Props<T> extends Omit<HTMLAttributes<HTMLDivElement>, "children"> {
  items: readonly T[];
  /** Names an item, so that the view holds still when others arrive above it. */
  keyOf?: (item: T) => string | number;
  /** A guess in pixels, used until the item has been drawn. */
  heightOf: (item: T) => number;
  /** The index of an item to keep in view until the user scrolls, or -1. */
  pinned?: number;
  /** The share of the view to keep below the pinned item. */
  lookahead?: number;
  onScrollByHand?: () => void;
  children: (item: T, index: number) => ComponentChildren;
}

/** A scrolling box that draws only the items in view. */
export function VirtualList<T>({
  items,
  keyOf,
  heightOf,
  pinned = -1,
  lookahead = 0,
  onScrollByHand,
  children,
  ...attributes
}: Props<T>) {
  const released = useRef(false);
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
  }, [pinned]);
  useLayoutEffect(() => {
    if (pinned < 0 || released.current) return;
    list.scrollToIndex(pinned);
    // The browser reports a scroll a frame late, and at speed every frame would be drawn empty.
    box.current?.dispatchEvent(new Event("scroll"));
    return list.cancelScroll;
  }, [list, pinned, height, viewHeight]);

  // The list scrolls itself too, so a scroll event cannot tell who did it. A gesture can.
  const release = () => {
    if (height <= viewHeight) return;
    released.current = true;
    onScrollByHand?.();
  };
  const scrolling: HTMLAttributes<HTMLDivElement> = {
    tabIndex: 0,
    onWheel: release,
    onTouchMove: release,
    // Only the scrollbar is the box itself.
    onMouseDown: ({ target }) => target === box.current && release(),
    onKeyDownCapture: ({ key }) => SCROLL_KEYS.includes(key) && release(),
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
