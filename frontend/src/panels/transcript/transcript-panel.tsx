import { LocateFixed, MessageSquareOff } from "lucide-preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { Loading } from "../../content/controls";
import { VirtualList } from "../../content/virtual-list";
import type { Player } from "../../playback/player";
import type { Selection } from "../selection";
import { Reader } from "./reader";
import { type Row, rowKey } from "./rows";
import { TranscriptRow } from "./transcript-row";
import "./transcript-panel.css";

/** Keys that move through the list. */
const SCROLL_KEYS = ["ArrowUp", "ArrowDown", "PageUp", "PageDown", "Home", "End"];

export function TranscriptPanel({ player, selection }: { player: Player; selection: Selection }) {
  const reader = useMemo(() => new Reader(player, selection), [player, selection]);
  useLayoutEffect(() => reader.watchSelection(), [reader]);

  const { manifest, error } = reader.hour;
  if (!manifest.transcript?.entries) {
    return (
      <div class="empty">
        <MessageSquareOff />
        <strong>
          {manifest.transcript ? "This hour’s transcript is empty" : "This hour has no transcript"}
        </strong>
        <p>What the agent said and the tools it called would be listed here.</p>
      </div>
    );
  }
  if (reader.rows.value.length > 0) return <Transcript reader={reader} />;
  if (error.value) return <p class="empty">The transcript could not be loaded. {error.value}</p>;
  return <Loading />;
}

function Transcript({ reader }: { reader: Reader }) {
  const rows = reader.rows.value;
  const current = reader.current.value;
  const following = reader.anchor.value === "playhead";

  // The list scrolls itself too, so a scroll event cannot tell who did it. Gestures can.
  const onGesture = ({ currentTarget }: Event) => {
    const list = currentTarget as HTMLElement;
    if (list.scrollHeight > list.clientHeight) reader.letGo();
  };
  const onPointerDown = (event: PointerEvent) => {
    const onScrollbar = event.target === event.currentTarget;
    if (onScrollbar || !following) onGesture(event);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (!SCROLL_KEYS.includes(event.key)) return;
    // Here these keys scroll, whatever they mean to the rest of the page.
    event.stopPropagation();
    onGesture(event);
  };

  return (
    <div class="transcript">
      <VirtualList
        class="transcript-list"
        role="feed"
        aria-label="Transcript entries"
        items={rows}
        keyOf={rowKey}
        heightOf={guessHeight}
        pinned={reader.pinned.value}
        lookahead={following ? 0.3 : 0.1}
        onWheel={onGesture}
        onTouchMove={onGesture}
        onPointerDown={onPointerDown}
        onKeyDown={onKeyDown}
      >
        {(row, index) => (
          <TranscriptRow
            reader={reader}
            row={row}
            when={index < current ? "past" : index === current ? "now" : "future"}
          />
        )}
      </VirtualList>
      {!following && (
        <button type="button" class="button transcript-follow" onClick={reader.follow}>
          <LocateFixed size={14} /> Follow the playhead
        </button>
      )}
    </div>
  );
}

function guessHeight(row: Row): number {
  const isMessage = row.kind === "assistant" || row.kind === "user";
  return 28 + (isMessage ? 20 * Math.floor(row.text.length / 55) : 0);
}
