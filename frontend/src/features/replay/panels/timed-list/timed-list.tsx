import "./timed-list.css";
import { LocateFixed } from "lucide-preact";
import type { ComponentChildren, ComponentProps } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { VirtualList } from "../../../../ui/content/virtual-list";
import type { PlayheadFollower } from "./playhead-follower";

/** Where a row lies from the playhead. */
export type When = "past" | "now" | "future";

interface Props<T> {
  follower: PlayheadFollower;
  label: string;
  rows: readonly T[];
  /** The index of the row at the playhead, or -1. */
  current: number;
  /** A row's name in the follower's position. */
  nameOf: (row: T, index: number) => string;
  /** Finds a row by that name, where that takes more than comparing names. */
  indexOf?: (name: string) => number;
  keyOf?: (row: T) => string | number;
  heightOf: (row: T) => number;
  children: (row: T, when: When) => ComponentChildren;
}

/** Rows in time order, which follow the playhead until they are scrolled by hand. */
export function TimedList<T>(props: Props<T>) {
  const { follower, rows, current, nameOf } = props;
  const { indexOf = (name) => rows.findIndex((row, index) => nameOf(row, index) === name) } = props;
  const { place } = follower;
  const { value: name, hold } = place;
  const following = name === null;
  const held = useMemo(
    () => (name === null || hold === "loose" ? -1 : indexOf(name)),
    [name, hold, rows],
  );
  useLayoutEffect(() => place.restore(), [place]);

  const top = useRef(0);
  const unpin = () => {
    if (rows[top.current]) place.scrolledTo(nameOf(rows[top.current], top.current));
  };

  return (
    <div class="timed-list">
      <VirtualList
        class="timed-rows"
        role="feed"
        aria-label={props.label}
        items={rows}
        keyOf={props.keyOf}
        heightOf={props.heightOf}
        pinned={following ? Math.max(current, 0) : held}
        pinsToTop={!following && hold === "top"}
        lookahead={following ? 0.3 : 0.1}
        onScrollByHand={unpin}
        onTopItem={(index) => {
          top.current = index;
          if (place.hold === "loose") unpin();
        }}
        // Unfolding part of an open row should not scroll it from under the pointer.
        onPointerDown={following ? undefined : () => place.unpin()}
      >
        {(row, index) =>
          props.children(row, index < current ? "past" : index === current ? "now" : "future")
        }
      </VirtualList>
      {!following && (
        <button type="button" class="button primary back-to-now" onClick={() => place.follow()}>
          <LocateFixed size={14} /> Back to now
        </button>
      )}
    </div>
  );
}

/** Its children are a `TimeButton`, the row's own content, and optionally a `LinkButton`. */
export function TimedRow({ when, ...row }: { when: When } & ComponentProps<"article">) {
  return (
    <article
      {...row}
      class={`timed-row ${row.class}`}
      data-when={when}
      aria-current={when === "now" ? "time" : undefined}
    />
  );
}
