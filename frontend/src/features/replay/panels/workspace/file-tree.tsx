import { File, FileBraces, FileCode, FileImage, FileText, Folder } from "lucide-preact";
import { useId, useMemo, useState } from "preact/hooks";
import { Chevron } from "../../../../ui/content/controls";
import { languageOf } from "../../../../ui/content/languages";
import { VirtualList } from "../../../../ui/content/virtual-list";
import { isImage } from "./blob";
import type { FileHistory, Status } from "./history";
import { type TreeRow, treeRows } from "./tree";
import "./file-tree.css";
import { showControlCharacters } from "../../../../ui/control-characters";

/** With more files than this, folders start closed. */
const FEW_FILES = 40;

const BADGES: Partial<Record<Status, [sign: string, meaning: string]>> = {
  added: ["A", "Added in this hour"],
  modified: ["M", "Modified in this hour"],
  deleted: ["D", "Deleted in this hour"],
  upcoming: ["○", "Changes later in this hour"],
  untimed: ["?", "Changes at an unknown time in this hour"],
};

interface Props {
  files: readonly FileHistory[];
  t: number;
  selected: string | undefined;
  onSelect: (path: string) => void;
}

export function FileTree({ files, t, selected, onSelect }: Props) {
  const id = useId();
  const [toggled, setToggled] = useState<ReadonlyMap<string, boolean>>(new Map());
  const [cursorPath, setCursorPath] = useState<string>();
  const rows = useMemo(() => {
    const startsOpen = (folder: string) =>
      files.length <= FEW_FILES || !!selected?.startsWith(folder);
    return treeRows(files, t, (folder) => toggled.get(folder) ?? startsOpen(folder));
  }, [files, t, toggled, selected]);
  const cursor = rows.findIndex(({ path }) => path === (cursorPath ?? selected));

  const activate = ({ path, open }: TreeRow) => {
    setCursorPath(path);
    if (open === undefined) onSelect(path);
    else setToggled(new Map(toggled).set(path, !open));
  };

  const onKeyDown = (event: KeyboardEvent) => {
    const row = rows[Math.max(cursor, 0)];
    const moveTo = (index: number) => setCursorPath((rows[index] ?? row).path);
    const parent = () =>
      rows.findLastIndex(({ depth }, index) => index < cursor && depth < row.depth);
    const keys: Record<string, () => void> = {
      ArrowDown: () => moveTo(cursor + 1),
      ArrowUp: () => moveTo(cursor - 1),
      ArrowRight: () => (row.open === false ? activate(row) : row.open && moveTo(cursor + 1)),
      ArrowLeft: () => (row.open ? activate(row) : moveTo(parent())),
      Home: () => moveTo(0),
      End: () => moveTo(rows.length - 1),
      Enter: () => activate(row),
    };
    if (!keys[event.key]) return;
    event.preventDefault();
    keys[event.key]();
  };

  return (
    <VirtualList
      class="file-tree"
      role="tree"
      aria-label="Files"
      aria-activedescendant={cursor < 0 ? undefined : `${id}-${cursor}`}
      items={rows}
      keyOf={pathOf}
      heightOf={() => 24}
      pinned={cursor}
      onKeyDown={onKeyDown}
    >
      {(row, index) => (
        // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the tree holds the focus and takes the keys.
        <div
          id={`${id}-${index}`}
          class={`file-row ${index === cursor ? "cursor" : ""}`}
          style={{ "--depth": row.depth }}
          role="treeitem"
          aria-level={row.depth + 1}
          aria-expanded={row.open}
          aria-selected={row.path === selected}
          data-status={row.status}
          title={showControlCharacters(row.path)}
          onClick={() => activate(row)}
        >
          {row.open !== undefined && <Chevron />}
          <RowLabel row={row} />
        </div>
      )}
    </VirtualList>
  );
}

function RowLabel({ row }: { row: TreeRow }) {
  const Icon = row.open === undefined ? iconFor(row.path) : Folder;
  const [sign, meaning] = BADGES[row.status] ?? [];
  return (
    <>
      <Icon size={14} />
      <span class="file-row-name">{showControlCharacters(row.name)}</span>
      {sign && (
        <span class="file-row-badge" role="img" aria-label={meaning} title={meaning}>
          {sign}
        </span>
      )}
    </>
  );
}

function iconFor(path: string) {
  if (isImage(path)) return FileImage;
  const language = languageOf(path);
  if (!language) return File;
  return language === "markdown" ? FileText : language === "json" ? FileBraces : FileCode;
}

function pathOf(row: TreeRow): string {
  return row.path;
}
