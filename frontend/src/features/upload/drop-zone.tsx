import "./drop-zone.css";
import { useSignal } from "@preact/signals";
import { Files, FolderOpen, LoaderCircle, Upload } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { chosenFiles, droppedFiles, type PickedFile } from "./picking";

interface Props {
  adding: boolean;
  listing: boolean;
  onFiles(files: PickedFile[] | Promise<PickedFile[]>): void;
}

export function DropZone({ adding, listing, onFiles }: Props) {
  const hovering = useWindowDrop((dropped) => onFiles(droppedFiles(dropped)));
  const prompt = adding ? "Drop a transcript or more hours here" : "Drop a run here";

  return (
    <div class="drop-zone" data-hovering={hovering}>
      <span class="drop-icon">
        {listing ? <LoaderCircle size={22} class="spinning" /> : <Upload size={22} />}
      </span>
      <strong role="status">{listing ? "Listing the files…" : prompt}</strong>
      <p>A folder, a zip or tar.gz, or loose .clawrec and .jsonl files</p>
      <div>
        <Chooser folder onFiles={onFiles} />
        <Chooser folder={false} onFiles={onFiles} />
      </div>
    </div>
  );
}

function Chooser({ folder, onFiles }: { folder: boolean; onFiles: Props["onFiles"] }) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button
        type="button"
        class={folder ? "button primary" : "button"}
        onClick={() => input.current?.click()}
      >
        {folder ? <FolderOpen size={15} /> : <Files size={15} />}
        {folder ? "Choose a folder" : "Choose files"}
      </button>
      <input
        ref={input}
        type="file"
        hidden
        multiple
        {...{ webkitdirectory: folder }}
        onChange={({ currentTarget }) => {
          onFiles(chosenFiles(currentTarget.files ?? []));
          currentTarget.value = ""; // So that the same files can be chosen again.
        }}
      />
    </>
  );
}

/** The whole window takes a drop, since a near miss would make the browser leave the page. */
function useWindowDrop(onDrop: (dropped: DataTransfer) => void): boolean {
  const hovering = useSignal(false);
  useLayoutEffect(() => {
    const listening = new AbortController();
    const listener = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      hovering.value = event.type === "dragover" || event.relatedTarget !== null;
      if (event.type === "drop") onDrop(event.dataTransfer);
    };
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      addEventListener(type, listener, { signal: listening.signal });
    }
    return () => listening.abort();
  });
  return hovering.value;
}
