import "./chat-panel.css";
import { useComputed, useSignal } from "@preact/signals";
import { LocateFixed } from "lucide-preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Player } from "../../playback/player";
import { lastAtOrBefore } from "../../playback/search";
import type { ChatMessage } from "../../playback/types";
import { playerColor } from "../../scene/player-color";
import { formatClock } from "../../ui/format";

/** What was said on the island. It follows the playhead until it is scrolled by hand. */
export function ChatPanel({ player }: { player: Player }) {
  const messages = useComputed(() => player.hour.value.overview.value?.chat ?? []);
  const latest = useComputed(() => {
    const chat = messages.value;
    return lastAtOrBefore(player.time.value, (index) => chat[index].t, 0, chat.length);
  }).value;
  const following = useSignal(true);
  const list = useRef<HTMLOListElement>(null);
  /** Where the panel last scrolled itself to. A scroll to anywhere else was made by hand. */
  const ownScroll = useRef(0);

  // The lines render once. The playhead only moves a mark, which the stylesheet reads.
  const lines = useMemo(
    () =>
      messages.value.map((message, index) => (
        <Line key={index} message={message} player={player} />
      )),
    [messages.value],
  );

  useLayoutEffect(() => {
    const element = list.current as HTMLOListElement;
    const line = element.children[latest] as HTMLElement | undefined;
    line?.setAttribute("aria-current", "true");
    if (following.value) {
      element.scrollTop = line ? line.offsetTop - element.clientHeight * 0.6 : 0;
      ownScroll.current = element.scrollTop;
    }
    return () => line?.removeAttribute("aria-current");
  }, [latest, lines, following.value]);

  return (
    <div class="chat">
      <ol
        ref={list}
        aria-label="Messages"
        onScroll={({ currentTarget }) => {
          if (currentTarget.scrollTop !== ownScroll.current) following.value = false;
        }}
      >
        {lines}
      </ol>
      {!following.value && (
        <button
          type="button"
          class="button"
          onClick={() => {
            following.value = true;
          }}
        >
          <LocateFixed size={14} />
          Back to now
        </button>
      )}
    </div>
  );
}

function Line({ message: { t, name, text }, player }: { message: ChatMessage; player: Player }) {
  return (
    <li>
      <button type="button" title="Go to this moment" onClick={() => player.seek(t)}>
        {formatClock(t)}
      </button>
      <b style={{ "--speaker": playerColor(name) }}>{name}</b>
      <p dir="auto">{text}</p>
    </li>
  );
}
