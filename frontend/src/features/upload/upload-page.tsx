import "./upload-page.css";
import { EyeOff, FileArchive, FolderLock, Inbox, SquareTerminal } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import { ErrorNotice } from "../../ui/error-notice";
import { DestinationFields } from "./destination-fields";
import { DropZone } from "./drop-zone";
import { UploadCard } from "./upload-card";
import type { Uploads } from "./uploads";
import { WholeArchivesDialog } from "./whole-archives";

export function UploadPage({ uploads }: { uploads: Uploads }) {
  const { destination } = uploads;
  const adding = destination.current.value.add_to !== "";
  const question = uploads.question.value;
  const all = uploads.all.value;
  const failure = uploads.failure.value;

  const form = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (failure) form.current?.scrollIntoView({ block: "nearest" });
  }, [failure]);

  return (
    <div class="upload-page">
      <header class="page-heading">
        <h1>{adding ? "Add to a run" : "Upload a run"}</h1>
      </header>
      <div class="upload-start">
        <div ref={form} class="box upload-form">
          <DestinationFields destination={destination} runs={uploads.runs.value} />
          <DropZone
            adding={adding}
            listing={uploads.listing.value}
            onFiles={(files) => uploads.add(files)}
          />
          <ErrorNotice>{failure}</ErrorNotice>
        </div>
        <WhatIsSent />
        {question && <WholeArchivesDialog {...question} />}
      </div>
      <section class="upload-list" aria-labelledby="upload-list">
        <h2 id="upload-list">Uploads of the last day</h2>
        {all.map((upload) => (
          <UploadCard key={upload.id} upload={upload} uploads={uploads} />
        ))}
        {uploads.loaded.value && all.length === 0 && (
          <div class="empty">
            <Inbox size={22} />
            <strong>Nothing yet</strong>
            <p>Each hour appears here, ready to watch, as soon as it is imported.</p>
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
        <h2>Archives work the same way</h2>
        <p>
          A zip, tar or tar.gz is opened in your browser. Any other kind is sent only if you agree.
        </p>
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
