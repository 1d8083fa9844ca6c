import { useComputed } from "@preact/signals";
import { FolderOpen, ListTree } from "lucide-preact";
import { useMemo, useState } from "preact/hooks";
import { Loading } from "../../../../ui/content/controls";
import type { PanelProps } from "../selection";
import { FileTree } from "./file-tree";
import { FileView } from "./file-view";
import { groupByFile, indexAt, mostUseful, statusAt } from "./history";
import "./workspace-panel.css";
import type { FileItem, Manifest } from "../../../../api/schema";
import { IconButton } from "../../../../ui/icon-button";
import { mediaSignal } from "../../../../ui/media";

/** On a phone, the tree gives its room to the file once one is chosen. */
const cramped = mediaSignal("(max-width: 500px), (max-height: 480px) and (pointer: coarse)");

export function WorkspacePanel({ player, selection }: PanelProps) {
  const { overview, error, manifest } = player.hour.value;
  const versions = overview.value?.files;
  if (versions?.length)
    return <Workspace player={player} selection={selection} versions={versions} />;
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

function Workspace({ player, selection, versions }: PanelProps & { versions: FileItem[] }) {
  // The time of the latest change stands in for the playhead, so nothing renders between changes.
  const t = useComputed(() => versions[indexAt(versions, player.time.value)]?.t ?? -1).value;
  const files = useMemo(() => groupByFile(versions), [versions]);
  const present = useMemo(() => files.filter((file) => statusAt(file, t) !== "unborn"), [files, t]);
  const favourite = useMemo(() => mostUseful(present) ?? mostUseful(files), [files, present]);
  const [asked, setAsked] = useState<boolean>();

  const wanted = selection.file.value;
  const showTree = asked ?? !(cramped.value && wanted !== null);
  const file = wanted === null ? favourite : files.find(({ path }) => path === wanted);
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
              if (cramped.value) setAsked(undefined);
            }}
          />
        )}
        {file ? (
          <FileView
            key={file.path}
            player={player}
            selection={selection}
            file={file}
            t={t}
            lead={treeToggle}
          />
        ) : (
          <div class="empty">
            <strong>No such file</strong>
            <p>
              {player.hour.value.manifest.start === undefined
                ? `This hour’s workspace never held ${wanted}.`
                : `This clip does not share ${wanted}.`}
            </p>
          </div>
        )}
      </div>
    </div>
  );
}
