import "./upload-card.css";
import { CircleAlert, CircleCheck, CirclePause, LoaderCircle, X } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import { ErrorNotice } from "../../ui/error-notice";
import { IconButton } from "../../ui/icon-button";
import { HourGrid } from "./hour-grid";
import { RunBar } from "./run-bar";
import { statusOf } from "./status";
import type { Upload } from "./upload";
import { UploadSummary } from "./upload-summary";
import type { Uploads } from "./uploads";

const ICONS = { busy: LoaderCircle, paused: CirclePause, done: CircleCheck, failed: CircleAlert };

export function UploadCard({ upload, uploads }: { upload: Upload; uploads: Uploads }) {
  const progress = upload.progress.value;
  const { tone, text, fraction } = statusOf(upload);
  const { add_to, agent } = progress;
  const Icon = ICONS[tone];
  const failure = upload.failure.value;
  const sending = upload.sending.value;
  const importing = !failure && ["examining", "importing"].includes(progress.stage);
  const errors = new Set([failure, ...progress.errors, ...progress.hours.map((h) => h.error)]);
  const began = new Date(progress.created_at).toLocaleTimeString([], { timeStyle: "short" });
  const discard = () => uploads.discard(upload);

  const card = useRef<HTMLElement>(null);
  useEffect(() => {
    if (sending) card.current?.scrollIntoView({ block: "nearest" });
  }, [sending]);

  return (
    <article ref={card} class="box upload-card" data-tone={tone} aria-label={progress.title}>
      <header>
        <Icon size={20} class={tone === "busy" ? "spinning" : ""} />
        <div>
          <h3>
            <bdi>{progress.title}</bdi> <time dateTime={progress.created_at}>{began}</time>
          </h3>
          {add_to && (
            <p>
              Into <bdi>{add_to.title}</bdi>
              {agent && `, for ${agent}`}
            </p>
          )}
          {/* The count of bytes changes too often to be read aloud. */}
          <p role="status" aria-live={sending ? "off" : "polite"}>
            {text}
          </p>
        </div>
        {!(importing || upload.gone.value) && (failure || progress.can_retry) && (
          <button type="button" class="button" onClick={upload.retry}>
            Retry
          </button>
        )}
        {sending || importing ? (
          <button type="button" class="button" onClick={sending ? discard : upload.cancel}>
            Cancel
          </button>
        ) : (
          <IconButton icon={X} label="Remove from this list" onClick={discard} />
        )}
      </header>
      {fraction !== undefined && <progress aria-label="Progress" value={fraction} />}
      {[...errors].filter(Boolean).map((error) => (
        <ErrorNotice key={error}>{error}</ErrorNotice>
      ))}
      {progress.notes.map((note) => (
        <p key={note} class="notice">
          {note}
        </p>
      ))}
      {[...new Set(progress.hours.map((hour) => hour.run))].map((name) => {
        const run = progress.runs.find((run) => run.name === name);
        return (
          <section key={name} class="upload-run">
            {run && <RunBar run={run} added={add_to !== null} uploads={uploads} />}
            <HourGrid hours={progress.hours.filter((hour) => hour.run === name)} />
          </section>
        );
      })}
      <UploadSummary progress={progress} />
    </article>
  );
}
