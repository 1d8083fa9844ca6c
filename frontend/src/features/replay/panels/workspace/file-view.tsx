import type { Signal } from "@preact/signals";
import { Download, History } from "lucide-preact";
import type { ComponentChildren } from "preact";
import type { Playback } from "../../../../playback/playback";
import { Choice, Path } from "../../../../ui/content/controls";
import { formatBytes, formatClock } from "../../../../ui/format";
import { LinkButton } from "../link-button";
import type { FileViewName, Selection } from "../selection";
import { useBlobUrl } from "./blob";
import { FileChanges } from "./file-changes";
import { FileContent, viewsOf } from "./file-content";
import { countChanges, type FileHistory, indexAt } from "./history";
import "./file-view.css";
import type { FileItem } from "../../../../api/schema";
import { pageUrl } from "../../../../api/urls";

interface Props {
  playback: Playback;
  selection: Selection;
  file: FileHistory;
  t: number;
  lead: ComponentChildren;
}

export function FileView({ playback, selection, file, t, lead }: Props) {
  const { path, versions } = file;
  const { source, manifest } = playback.hour.value;
  const { fileView, showsFileEnd } = selection;
  const changeCount = countChanges(file);
  const titles = viewTitles(path, changeCount);
  const offered = [...titles.keys()];
  // The view is kept from hour to hour, and the file may have no changes in this one.
  const view = titles.has(fileView.value) ? fileView.value : offered[0];
  const wantsEnd = showsFileEnd.value;
  const line = selection.file.value === path ? selection.line.value : null;

  /** The file may be open only by default, and the default moves with the playhead. */
  function choose<T>(part: Signal<T>, value: T): void {
    selection.file.value = path;
    part.value = value;
  }

  const index = indexAt(versions, t);
  const now: FileItem | undefined = versions[index];
  const next: FileItem | undefined = versions[index + 1];
  const snapshot = next?.origin === "snapshot" ? next : undefined;
  const showsEnd = snapshot && (wantsEnd || !now);
  const version = showsEnd ? snapshot : now;
  const url = useBlobUrl(source, version);

  const linkToLine = (line: number) => (
    <LinkButton
      selection={selection}
      what={`line ${line}`}
      target={() => ({ t: (showsEnd && snapshot.t) || playback.time.peek(), file: path, line })}
      onClick={() => choose(selection.line, line)}
    />
  );

  return (
    <div class="file-view">
      <div class="file-bar">
        {lead}
        <Path path={path} />
        {selection.addressOf && (
          <a
            class="icon-button"
            href={pageUrl("file_history", {
              run: manifest.run.name,
              agent: manifest.agent.name,
              path,
            })}
            aria-label="History across hours"
            title="History across hours"
          >
            <History size={15} />
          </a>
        )}
        {version?.blob && (
          <a
            class="icon-button"
            href={url}
            download={path.split("/").at(-1)}
            aria-label="Download"
            title="Download"
          >
            <Download size={15} />
          </a>
        )}
      </div>
      <div class="file-bar file-views">
        <Choice
          options={[...titles.values()]}
          chosen={titles.get(view) ?? ""}
          onChoose={(title) =>
            choose(fileView, offered.find((name) => titles.get(name) === title) ?? view)
          }
        />
        {version?.blob && (
          <span class="file-facts">
            {formatBytes(version.size)} · {describeAge(version)}
          </span>
        )}
      </div>
      {view === "changes" ? (
        <FileChanges playback={playback} selection={selection} file={file} current={index} />
      ) : (
        <>
          {now?.origin === "assumed" && (
            <p class="notice">
              How this file started the hour is unknown. This is the snapshot from the hour’s end.
            </p>
          )}
          {snapshot && (
            <p class="notice">
              <span>{describeUntimed(now, snapshot)}</span>
              {now && snapshot.blob && (
                <button
                  type="button"
                  class="text-button"
                  onClick={() => choose(showsFileEnd, !wantsEnd)}
                >
                  {wantsEnd ? "Back to the playhead" : "Show the hour’s end"}
                </button>
              )}
              <button
                type="button"
                class="text-button"
                onClick={() => choose<FileViewName>(fileView, "changes")}
              >
                Show the diff
              </button>
            </p>
          )}
          {version?.blob ? (
            <FileContent
              source={source}
              version={version}
              formatted={view === "formatted"}
              numbering={{ chosen: line, gutter: linkToLine }}
            />
          ) : (
            <MissingFile playback={playback} change={version ?? versions[0]} />
          )}
        </>
      )}
    </div>
  );
}

/** The ways in which a file can be shown, the best first. */
function viewTitles(path: string, changes: number): Map<FileViewName, string> {
  const titles = new Map<FileViewName, string>();
  for (const title of viewsOf(path)) titles.set(title === "Source" ? "source" : "formatted", title);
  return changes ? titles.set("changes", `Changes (${changes})`) : titles;
}

function describeAge({ t, origin }: FileItem): string {
  if (origin === "edit") {
    return t === null ? "as written before this clip" : `as written at ${formatClock(t)}`;
  }
  return origin === "start" ? "as the hour began" : "as the hour ended";
}

function describeUntimed(now: FileItem | undefined, snapshot: FileItem): string {
  if (!now) return "Created at an unknown time in this hour. This is the snapshot from its end.";
  return `${snapshot.blob ? "Changed" : "Deleted"} at an unknown time before the hour’s end.`;
}

/** `change` is what deleted the file, or what will create it. */
function MissingFile({ playback, change }: { playback: Playback; change: FileItem }) {
  const t = change.t ?? 0;
  if (change.blob === null) {
    return (
      <div class="empty">
        <strong>This file has been deleted</strong>
        <p>
          {change.origin === "edit"
            ? `It was deleted at ${formatClock(t)}.`
            : "The time is unknown."}
        </p>
      </div>
    );
  }
  return (
    <div class="empty">
      <strong>This file has not been written yet</strong>
      <button type="button" class="button" onClick={() => playback.seek(t)}>
        Go to {formatClock(t)}
      </button>
    </div>
  );
}
