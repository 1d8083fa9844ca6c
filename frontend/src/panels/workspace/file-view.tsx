import { Download, History } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { Choice, Path } from "../../content/controls";
import type { Player } from "../../playback/player";
import type { FileVersion } from "../../playback/types";
import { formatBytes, formatClock } from "../../ui/format";
import { LinkButton } from "../link-button";
import type { Selection } from "../selection";
import { FileChanges } from "./file-changes";
import { FileContent, viewsOf } from "./file-content";
import { countChanges, type FileHistory, indexAt } from "./history";
import "./file-view.css";
import { encodePath } from "../../ui/strings";

interface Props {
  player: Player;
  selection: Selection;
  file: FileHistory;
  t: number;
  /** Goes before the file's name. */
  lead: ComponentChildren;
}

export function FileView({ player, selection, file, t, lead }: Props) {
  const { path, versions } = file;
  const { source, manifest } = player.hour.value;
  const views = viewsOf(path);
  const changeCount = countChanges(file);
  const changes = `Changes (${changeCount})` as const;
  const [view, setView] = useState<(typeof views)[number] | typeof changes>(views[0]);
  const [wantsEnd, setWantsEnd] = useState(false);
  const line = selection.file.value === path ? selection.line.value : null;
  useLayoutEffect(() => {
    if (line !== null && views.includes("Source")) setView("Source");
  }, [line]);

  const index = indexAt(versions, t);
  const now: FileVersion | undefined = versions[index];
  const next: FileVersion | undefined = versions[index + 1];
  const snapshot = next?.origin === "snapshot" ? next : undefined;
  const showsEnd = snapshot && (wantsEnd || !now);
  const version = showsEnd ? snapshot : now;

  const linkToLine = (line: number) => (
    <LinkButton
      selection={selection}
      what={`line ${line}`}
      target={() => ({ t: (showsEnd && snapshot.t) || player.time.peek(), file: path, line })}
      onClick={() => selection.showFile(path, line)}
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
            href={`${manifest.agent.url}/files/${encodePath(path)}`}
            aria-label="History across hours"
            title="History across hours"
          >
            <History size={15} />
          </a>
        )}
        {version?.blob && (
          <a
            class="icon-button"
            href={source.blobUrl(version.blob, path)}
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
          options={changeCount ? [...views, changes] : views}
          chosen={view}
          onChoose={setView}
        />
        {version?.blob && (
          <span class="file-facts">
            {formatBytes(version.size)} · {describeAge(version)}
          </span>
        )}
      </div>
      {view === changes ? (
        <FileChanges player={player} selection={selection} file={file} current={index} />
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
                <button type="button" class="text-button" onClick={() => setWantsEnd(!wantsEnd)}>
                  {wantsEnd ? "Back to the playhead" : "Show the hour’s end"}
                </button>
              )}
              <button type="button" class="text-button" onClick={() => setView(changes)}>
                Show the diff
              </button>
            </p>
          )}
          {version?.blob ? (
            <FileContent
              source={source}
              version={version}
              formatted={view !== "Source"}
              numbering={{ chosen: line, gutter: linkToLine }}
            />
          ) : (
            <Absence player={player} change={version ?? versions[0]} />
          )}
        </>
      )}
    </div>
  );
}

function describeAge({ t, origin }: FileVersion): string {
  if (origin === "edit") {
    return t === null ? "as written before this clip" : `as written at ${formatClock(t)}`;
  }
  return origin === "start" ? "as the hour began" : "as the hour ended";
}

function describeUntimed(now: FileVersion | undefined, snapshot: FileVersion): string {
  if (!now) return "Created at an unknown time in this hour. This is the snapshot from its end.";
  return `${snapshot.blob ? "Changed" : "Deleted"} at an unknown time before the hour’s end.`;
}

/** `change` is what deleted the file, or what will create it. */
function Absence({ player, change }: { player: Player; change: FileVersion }) {
  const t = change.t ?? 0;
  if (change.blob === null) {
    return (
      <div class="empty">
        <strong>This file has been deleted</strong>
        <p>{change.origin === "edit" ? `It went at ${formatClock(t)}.` : "When is unknown."}</p>
      </div>
    );
  }
  return (
    <div class="empty">
      <strong>This file has not been written yet</strong>
      <button type="button" class="button" onClick={() => player.seek(t)}>
        Go to {formatClock(t)}
      </button>
    </div>
  );
}
