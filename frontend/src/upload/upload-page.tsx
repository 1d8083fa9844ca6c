import "./upload-page.css";
import { useSignal } from "@preact/signals";
import { EyeOff, FileArchive, FolderLock, Inbox, SquareTerminal } from "lucide-preact";
import { DestinationFields, type ManagedRun } from "./destination-fields";
import { DropZone } from "./drop-zone";
import { Problem } from "./problem";
import { UploadCard } from "./upload-card";
import type { Uploads } from "./uploads";

interface Props {
  uploads: Uploads;
  runs: ManagedRun[];
  /** The name of the run to add to, if the link gave one. */
  chosen: string;
}

export function UploadPage({ uploads, runs, chosen }: Props) {
  const destination = useSignal({ name: "", add_to: chosen, agent: "" });
  const all = uploads.all.value;

  return (
    <div class="upload-page">
      <header class="page-heading">
        <h1>{destination.value.add_to ? "Add to a run" : "Upload a run"}</h1>
      </header>
      <div class="upload-start">
        <div class="upload-form">
          <DestinationFields destination={destination} runs={runs} />
          <DropZone
            adding={destination.value.add_to !== ""}
            listing={uploads.listing.value}
            onFiles={(files) => {
              void uploads.add(files, destination.value);
              destination.value = { ...destination.value, name: "" };
            }}
          />
        </div>
        <WhatIsSent />
      </div>
      {uploads.failure.value && <Problem text={uploads.failure.value} />}
      <section class="upload-list" aria-labelledby="upload-list">
        <h2 id="upload-list">Uploads of the last day</h2>
        {all.map((upload) => (
          <UploadCard key={upload.id} upload={upload} uploads={uploads} />
        ))}
        {uploads.loaded.value && all.length === 0 && (
          <div class="empty">
            <Inbox size={22} />
            <strong>Nothing yet</strong>
            <p>Each hour appears here, ready to watch, as soon as it is in.</p>
          </div>
        )}
      </section>
    </div>
  );
}

function WhatIsSent() {
  return (
    <aside class="what-is-sent" aria-label="What is sent">
      <section>
        <FolderLock size={18} />
        <h2>From a folder, only what is needed</h2>
        <p>
          The server sees the list of names and asks for recordings, transcripts and workspaces.
          Logins and <code>.env</code> files stay on your machine.
        </p>
      </section>
      <section>
        <FileArchive size={18} />
        <h2>An archive is sent whole</h2>
        <p>That includes any logins in it. The server takes what it needs and deletes the rest.</p>
      </section>
      <section>
        <EyeOff size={18} />
        <h2>Secrets are masked</h2>
        <p>Known kinds of keys and tokens are masked before anything enters the library.</p>
      </section>
      <section>
        <SquareTerminal size={18} />
        <h2>Or from a terminal</h2>
        <p>
          <code>replayer upload PATH --to {location.origin}</code>
        </p>
      </section>
    </aside>
  );
}
