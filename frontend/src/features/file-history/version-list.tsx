import "./version-list.css";
import { useMemo } from "preact/hooks";
import type { Revision } from "../../api/schema";
import { VirtualList } from "../../ui/content/virtual-list";
import { formatBytes } from "../../ui/format";
import { explain, hourOf, timeOf } from "./file";

const ROW_HEIGHT = 30;

interface Props {
  versions: Revision[];
  chosen: number;
  onChoose(version: number): void;
}

/** The newest first. */
export function VersionList({ versions, chosen, onChoose }: Props) {
  const indexes = useMemo(() => [...versions.keys()].reverse(), [versions]);
  return (
    <VirtualList
      class="version-list"
      role="group"
      aria-label="Versions"
      items={indexes}
      heightOf={() => ROW_HEIGHT}
      pinned={versions.length - 1 - chosen}
    >
      {(index) => {
        const version = versions[index];
        const growth = version.size - (versions[index - 1]?.size ?? 0);
        return (
          <button
            type="button"
            aria-pressed={index === chosen}
            title={explain(version)}
            onClick={() => onChoose(index)}
          >
            <b>{hourOf(version)}</b>
            <span>{timeOf(version)}</span>
            <small class={growth < 0 ? "shrank" : "grew"}>
              {version.blob
                ? `${growth < 0 ? "−" : "+"}${formatBytes(Math.abs(growth))}`
                : "deleted"}
            </small>
          </button>
        );
      }}
    </VirtualList>
  );
}
