import "./timed-list.css";
import { LocateFixed } from "lucide-preact";
import type { ComponentChildren, ComponentProps } from "preact";
import { VirtualList } from "../../content/virtual-list";
import type { Follower } from "./follower";

/** Where a row lies from the playhead. */
export type When = "past" | "now" | "future";

interface Props<T> {
  follower: Follower;
  label: string;
  rows: readonly T[];
  /** The index of the row at the playhead, or -1. */
  current: number;
  /** The index of the row that the anchor `selection` stands for, or -1. */
  selected?: number;
  keyOf?: (row: T) => string | number;
  heightOf: (row: T) => number;
  /** What "Back to now" does. */
  onFollow?: () => void;
  children: (row: T, when: When) => ComponentChildren;
}

/** Rows in time order, which follow the playhead until they are scrolled by hand. */
export function TimedList<T>(props: Props<T>) {
  const { follower, current, selected = -1, onFollow = follower.follow } = props;
  const anchor = follower.anchor.value;
  const following = anchor === "playhead";
  return (
    <div class="timed-list">
      <VirtualList
        class="timed-rows"
        role="feed"
        aria-label={props.label}
        items={props.rows}
        keyOf={props.keyOf}
        heightOf={props.heightOf}
        pinned={{ playhead: Math.max(current, 0), selection: selected, nothing: -1 }[anchor]}
        lookahead={following ? 0.3 : 0.1}
        onScrollByHand={follower.letGo}
        // Unfolding part of an open row should not scroll it from under the pointer.
        onPointerDown={following ? undefined : follower.letGo}
      >
        {(row, index) =>
          props.children(row, index < current ? "past" : index === current ? "now" : "future")
        }
      </VirtualList>
      {!following && (
        <button type="button" class="button primary back-to-now" onClick={onFollow}>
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
