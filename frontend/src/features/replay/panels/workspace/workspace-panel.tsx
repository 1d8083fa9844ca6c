import { useComputed } from "@preact/signals";
import { FolderOpen, ListTree } from "lucide-preact";
import { useMemo, useState } from "preact/hooks";
import { Loading } from "../../../../ui/content/controls";
import type { PanelProps } from "../selection";
import { FileTree } from "./file-tree";
import { FileView } from "./file-view";
import { defaultFile, groupByFile, indexAt, statusAt } from "./history";
import "./workspace-panel.css";
import type { FileItem, Manifest } from "../../../../api/schema";
import { IconButton } from "../../../../ui/icon-button";
import { mediaSignal } from "../../../../ui/media";

/** On a phone, the tree gives its room to the file once one is chosen. */
const isSmallScreen = mediaSignal("(max-width: 500px), (max-height: 480px) and (pointer: coarse)");

export function WorkspacePanel({ playback, selection }: PanelProps) {
  const { overview, error, manifest } = playback.hour.value;
  const versions = overview.value?.files;
  if (versions?.length)
    return <Workspace playback={playback} selection={selection} versions={versions} />;
  if (!versions && !error.value) return <Loading />;

  const [title, why] = versions
    ? whyEmpty(manifest)
    : ["The workspace could not be loaded", error.value];
  return (
    <div class="empty">
      <FolderOpen />
      <strong>{title}</strong>
      <p>{why}</p>
    </div>
  );
}

function whyEmpty({ start, snapshot }: Manifest): [title: string, why: string] {
  if (start !== undefined) {
    return ["This clip shares no files", "When it was made, none was known to exist by its end."];
  }
  if (snapshot) return ["The workspace is empty", "The agent kept no files in this hour."];
  return [
    "This hour has no workspace",
    "It came with no snapshot, and no file could be rebuilt from its tool calls.",
  ];
}

function Workspace({ playback, selection, versions }: PanelProps & { versions: FileItem[] }) {
  // Uses the time of the latest change, not the playhead, so nothing renders between changes.
  const t = useComputed(() => versions[indexAt(versions, playback.time.value)]?.t ?? -1).value;
  const files = useMemo(() => groupByFile(versions), [versions]);
  const present = useMemo(() => files.filter((file) => statusAt(file, t) !== "unborn"), [files, t]);
  const preferred = useMemo(() => defaultFile(present) ?? defaultFile(files), [files, present]);
  const [asked, setAsked] = useState<boolean>();

  const wanted = selection.file.value;
  const showTree = asked ?? !(isSmallScreen.value && wanted !== null);
  const file = wanted === null ? preferred : files.find(({ path }) => path === wanted);
  const treeToggle = (
    <IconButton
      icon={ListTree}
      label="File tree"
      aria-expanded={showTree}
      onClick={() => setAsked(!showTree)}
    />
  );

  return (
    <div class="workspace">
      <div class="workspace-panes">
        {(showTree || !file) && present.length > 0 && (
          <FileTree
            files={present}
            t={t}
            selected={file?.path}
            onSelect={(path) => {
              selection.showFile(path);
              if (isSmallScreen.value) setAsked(undefined);
            }}
          />
        )}
        {file ? (
          <FileView
            key={file.path}
            playback={playback}
            selection={selection}
            file={file}
            t={t}
            lead={treeToggle}
          />
        ) : (
          <div class="empty">
            <strong>No such file</strong>
            <p>
              {playback.hour.value.manifest.start === undefined
                ? `This hour’s workspace never held ${wanted}.`
                : `This clip does not share ${wanted}.`}
            </p>
          </div>
        )}
      </div>
    </div>
  );
}
