import "./chat-panel.css";
import { useComputed } from "@preact/signals";
import { useMemo } from "preact/hooks";
import type { ChatItem } from "../../../../api/schema";
import { Loading, TimeButton } from "../../../../ui/content/controls";
import { ReferencedText } from "../../../../ui/content/referenced-text";
import { PlayerLabel } from "../agents/player-label";
import { LinkButton } from "../link-button";
import { SceneReferences } from "../references/scene-references";
import type { PanelProps } from "../selection";
import { PlayheadFollower } from "../timed-list/playhead-follower";
import { TimedList, TimedRow } from "../timed-list/timed-list";

export function ChatPanel({ playback, selection }: PanelProps) {
  const follower = useMemo(
    () => new PlayheadFollower(playback, selection.chatPlace),
    [playback, selection],
  );
  const hour = playback.hour.value;
  const messages = hour.overview.value?.chat;
  const current = useComputed(() => follower.indexIn(hour.overview.value?.chat ?? [])).value;
  if (!messages) {
    const error = hour.error.value;
    return error ? <p class="empty">The chat could not be loaded. {error}</p> : <Loading />;
  }

  return (
    <SceneReferences hour={hour} selection={selection}>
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
              <PlayerLabel name={name} />
              <p dir="auto">
                <ReferencedText text={text} />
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
    </SceneReferences>
  );
}

function guessHeight({ text }: ChatItem): number {
  return 52 + 20 * Math.floor(text.length / 55);
}
