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
        onScrollByHand={reader.letGo}
        // Unfolding part of an open entry should not scroll it from under the pointer.
        onPointerDown={following ? undefined : reader.letGo}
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
        <button type="button" class="button primary transcript-follow" onClick={reader.follow}>
          <LocateFixed size={14} /> Back to now
        </button>
      )}
    </div>
  );
}

function guessHeight(row: Row): number {
  const isMessage = row.kind === "assistant" || row.kind === "user";
  return 28 + (isMessage ? 20 * Math.floor(row.text.length / 55) : 0);
}
