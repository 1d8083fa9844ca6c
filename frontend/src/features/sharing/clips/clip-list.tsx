import { Pencil, Trash2 } from "lucide-preact";
import { useState } from "preact/hooks";
import type { ClipItem } from "../../../api/schema";
import { onThisOrigin, pageUrl } from "../../../api/urls";
import { useAction } from "../../../ui/async";
import { ErrorNotice } from "../../../ui/error-notice";
import { formatClock } from "../../../ui/format";
import { IconButton } from "../../../ui/icon-button";
import { deleteClip } from "./api";

interface Props {
  clips: ClipItem[];
  /** The id of the clip on show. */
  current?: string;
  onOpen(clip: ClipItem, editing: boolean): void;
  onDeleted(clip: ClipItem): void;
}

export function ClipList({ clips, current, onOpen, onDeleted }: Props) {
  const [deleting, setDeleting] = useState<string>();
  const attempt = useAction();
  if (clips.length === 0) return null;

  const remove = (clip: ClipItem) =>
    attempt.run(() => deleteClip(clip).then(() => onDeleted(clip)));
  return (
    <section class="clip-list" aria-label="Your clips of this hour">
      <header>
        <h3>Your clips of this hour</h3>
        <a href={pageUrl("clips")}>All clips and galleries</a>
      </header>
      <ErrorNotice>{attempt.error}</ErrorNotice>
      <ul>
        {clips.map((clip) => (
          <li key={clip.id} aria-current={clip.id === current}>
            <button type="button" onClick={() => onOpen(clip, false)}>
              <img src={onThisOrigin(clip.poster_url)} alt="" loading="lazy" />
              <strong dir="auto">{clip.title}</strong>
              {formatClock(clip.start)} – {formatClock(clip.end)}
            </button>
            <IconButton
              icon={Pencil}
              label={`Edit ${clip.title}`}
              onClick={() => onOpen(clip, true)}
            />
            <IconButton
              icon={Trash2}
              label={`Delete ${clip.title}`}
              onClick={() => setDeleting(clip.id)}
            />
            {deleting === clip.id && (
              <div class="notice danger" ref={bringIntoView}>
                <p role="alert">Its link and its embeds will stop working.</p>
                <button type="button" class="button" onClick={() => setDeleting(undefined)}>
                  Keep it
                </button>
                <button type="button" class="button" onClick={() => remove(clip)}>
                  Delete for good
                </button>
              </div>
            )}
          </li>
        ))}
      </ul>
    </section>
  );
}

function bringIntoView(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: "nearest" });
}
