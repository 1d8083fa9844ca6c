import "./chat-panel.css";
import { useComputed } from "@preact/signals";
import { useMemo } from "preact/hooks";
import type { ChatItem } from "../../../../api/schema";
import { Loading, TimeButton } from "../../../../ui/content/controls";
import { Spotted } from "../../../../ui/content/spots";
import { Speaker } from "../agents/speaker";
import { LinkButton } from "../link-button";
import { Pointing } from "../pointing/pointing";
import type { PanelProps } from "../selection";
import { Follower } from "../timed-list/follower";
import { TimedList, TimedRow } from "../timed-list/timed-list";

/** What was said on the island. */
export function ChatPanel({ player, selection }: PanelProps) {
  const follower = useMemo(() => new Follower(player, selection.chatPlace), [player, selection]);
  const hour = player.hour.value;
  const messages = hour.overview.value?.chat;
  const current = useComputed(() => follower.indexIn(hour.overview.value?.chat ?? [])).value;
  if (!messages) {
    const error = hour.error.value;
    return error ? <p class="empty">The chat could not be loaded. {error}</p> : <Loading />;
  }

  return (
    <Pointing hour={hour} selection={selection}>
      <TimedList
        follower={follower}
        label="Messages"
        rows={messages}
        current={current}
        nameOf={(_, index) => String(index)}
        heightOf={guessHeight}
      >
        {({ t, name, text }, when) => (
          <TimedRow class="chat-message" when={when}>
            <TimeButton t={t} onSeek={follower.seek} />
            <div>
              <Speaker name={name} />
              <p dir="auto">
                <Spotted text={text} />
              </p>
            </div>
            <LinkButton
              selection={selection}
              what="this message"
              target={() => ({ t, panel: "chat" })}
            />
          </TimedRow>
        )}
      </TimedList>
    </Pointing>
  );
}

function guessHeight({ text }: ChatItem): number {
  return 52 + 20 * Math.floor(text.length / 55);
}
