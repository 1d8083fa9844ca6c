import { useMemo } from "preact/hooks";
import type { Playback } from "../../../../playback/playback";
import type { Source } from "../../../../playback/source";
import { Chevron, LoadingOrError, TimeButton } from "../../../../ui/content/controls";
import { Diff } from "../../../../ui/content/diff";
import { VirtualList } from "../../../../ui/content/virtual-list";
import { formatBytes } from "../../../../ui/format";
import type { Selection } from "../selection";
import { readText } from "./blob";
import type { FileHistory } from "./history";
import "./file-changes.css";
import type { FileItem } from "../../../../api/schema";
import { useLoadable } from "../../../../ui/async";

interface Change {
  /** Of `after`, among the file's versions. */
  index: number;
  t: number;
  before: FileItem | undefined;
  after: FileItem;
}

interface Props {
  playback: Playback;
  selection: Selection;
  file: FileHistory;
  /** The index of the version at the playhead. */
  current: number;
}

/** A file's changes in the hour. The one nearest the playhead is open until another is chosen. */
export function FileChanges({ playback, selection, file: { versions }, current }: Props) {
  const changes = useMemo(
    () =>
      versions.flatMap((after, index): Change[] =>
        after.t === null ? [] : [{ index, t: after.t, before: versions[index - 1], after }],
      ),
    [versions],
  );
  const chosen = selection.change.value;
  const isUntimedNext = versions[current + 1]?.origin === "snapshot";
  const nearest = Math.max(isUntimedNext ? current + 1 : current, changes[0].index);
  const open =
    chosen === "none" ? null : changes.some(({ index }) => index === chosen) ? chosen : nearest;

  return (
    <VirtualList
      class="file-changes"
      role="feed"
      aria-label="Changes"
      items={changes}
      heightOf={() => 33}
      pinned={open === null ? -1 : open - changes[0].index}
    >
      {(change) => {
        const {
          index,
          t,
          after: { origin, entry },
        } = change;
        return (
          <article
            class="file-change"
            aria-current={index === current ? "time" : undefined}
            data-future={index > current}
          >
            <div class="file-change-bar">
              {origin === "edit" ? (
                <TimeButton t={t} onSeek={(to) => playback.seek(to)} />
              ) : (
                <span class="file-change-untimed">?</span>
              )}
              <button
                type="button"
                class="file-change-title"
                aria-expanded={index === open}
                onClick={() => {
                  selection.change.value = index === open ? "none" : index;
                }}
              >
                <Chevron />
                {describe(change)}
                <span>{describeGrowth(change)}</span>
              </button>
              {entry !== null && (
                <button
                  type="button"
                  class="text-button"
                  onClick={() => selection.showEntry(entry)}
                >
                  Tool call
                </button>
              )}
            </div>
            {index === open && <ChangeDiff source={playback.hour.value.source} change={change} />}
          </article>
        );
      }}
    </VirtualList>
  );
}

function describe({ before, after }: Change): string {
  const what = after.blob === null ? "Deleted" : before?.blob ? "Edited" : "Created";
  return after.origin === "snapshot" ? `${what} at an unknown time` : what;
}

function describeGrowth({ before, after }: Change): string {
  const growth = after.size - (before?.size ?? 0);
  if (growth === 0 || before?.origin === "assumed") return "";
  return `${growth > 0 ? "+" : "−"}${formatBytes(Math.abs(growth))}`;
}

function ChangeDiff({ source, change: { before, after } }: { source: Source; change: Change }) {
  // An assumed start is a copy of the hour's end, so a diff against it would be reversed.
  const isGuess = before?.origin === "assumed";
  const texts = useLoadable(
    () => Promise.all([readText(source, isGuess ? undefined : before), readText(source, after)]),
    [source, after],
  );
  if (!texts.value) return <LoadingOrError on={texts} />;
  const [old, fresh] = texts.value;
  if (old === null || fresh === null)
    return <p class="diff-gap">A binary or very large file has no diff.</p>;
  return (
    <>
      {isGuess && <p class="notice">What the file held before this is unknown.</p>}
      <Diff before={old} after={fresh} numbered />
    </>
  );
}
