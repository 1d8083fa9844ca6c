import { type ComponentChildren, Fragment } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { VirtualList } from "./virtual-list";
import "./long-list.css";

/** Up to this height in pixels, every item is drawn, so that all can be selected and found. */
const MAX_UNVIRTUALIZED_PX = 3000;
/** Browsers cap an element's height, Firefox at 17 million pixels. Guesses can be low. */
const MAX_HEIGHT_PX = 8_000_000;

interface Props<T> {
  items: readonly T[];
  heightOf: (item: T) => number;
  label: string;
  class: string;
  /** The index of an item to have drawn, or -1. */
  pinned?: number;
  children: (item: T, index: number) => ComponentChildren;
}

/** A box for content of any length. It grows up to `--content-height`, then scrolls. */
export function LongList<T>({
  items,
  heightOf,
  label,
  class: name,
  pinned = -1,
  children,
}: Props<T>) {
  const [wanted, setWanted] = useState(0);
  const height = useMemo(
    () => items.reduce((sum, item) => sum + heightOf(item), 0),
    [items, heightOf],
  );
  const parts = Math.max(1, Math.ceil(height / MAX_HEIGHT_PX));
  const perPart = Math.ceil(items.length / parts);
  const part = pinned >= 0 ? Math.floor(pinned / perPart) : Math.min(wanted, parts - 1);
  useLayoutEffect(() => setWanted(part), [part]);
  const first = part * perPart;
  const shown = useMemo(() => items.slice(first, first + perPart), [items, first, perPart]);
  const box = {
    class: `long-list ${name}`,
    role: "group" as const,
    "aria-label": label,
    tabIndex: 0,
  };

  if (height <= MAX_UNVIRTUALIZED_PX) {
    return (
      <div {...box}>
        {items.map((item, index) => (
          <Fragment key={index}>{children(item, index)}</Fragment>
        ))}
      </div>
    );
  }
  return (
    <>
      <VirtualList key={part} {...box} items={shown} heightOf={heightOf} pinned={pinned - first}>
        {(item, index) => children(item, first + index)}
      </VirtualList>
      {parts > 1 && (
        <select
          class="long-list-parts"
          aria-label={`Part of ${label}`}
          value={part}
          onChange={(event) => setWanted(event.currentTarget.selectedIndex)}
        >
          {Array.from({ length: parts }, (_, index) => (
            <option key={index} value={index}>
              Part {index + 1} of {parts}
            </option>
          ))}
        </select>
      )}
    </>
  );
}
