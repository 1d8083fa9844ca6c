import "./notices.css";
import { useComputed, useSignal } from "@preact/signals";
import { CircleAlert, Info, X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { IconButton } from "../../ui/icon-button";
import type { Viewer } from "./viewer";

const NO_RECORDING = "This hour has no recording, so there is no island to show.";

interface Props {
  viewer: Viewer;
  /** To show in place of the hour's own. */
  notes?: string[];
  children?: ComponentChildren;
}

/** What has gone wrong, and what the user should know about this hour's data. */
export function Notices({ viewer, notes = viewer.manifest.notes, children }: Props) {
  const dismissed = useSignal<string[]>([]);
  const { world, start } = viewer.manifest;
  const unread = [...(world || start !== undefined ? [] : [NO_RECORDING]), ...notes].filter(
    (note) => !dismissed.value.includes(note),
  );
  const gone = viewer.playback.hour.value.connection.value === "gone";
  const failure = viewer.failure.value;
  const openError = viewer.openError.value;

  return (
    <div class="notices">
      {failure && (
        <LoadError text={failure}>
          {gone && start === undefined && (
            <a class="button" href="/">
              Open the library
            </a>
          )}
          {!gone && (
            <button type="button" class="button" onClick={() => viewer.reload()}>
              Try again
            </button>
          )}
        </LoadError>
      )}
      {openError && (
        <LoadError text={`The hour did not open. ${openError.message}`}>
          <button type="button" class="button" onClick={openError.retry}>
            Try again
          </button>
        </LoadError>
      )}
      {children}
      {unread.length > 0 && (
        <div class="notice" role="note">
          <Info size={14} />
          <p>{unread.join(" ")}</p>
          <IconButton
            icon={X}
            label="Dismiss"
            onClick={() => {
              dismissed.value = [...dismissed.value, ...unread];
            }}
          />
        </div>
      )}
    </div>
  );
}

function LoadError({ text, children }: { text: string; children: ComponentChildren }) {
  return (
    <div class="notice danger" role="alert">
      <CircleAlert size={14} />
      <p>{text}</p>
      {children}
    </div>
  );
}

/**
 * Says what playback is waiting for, once the wait is long enough to notice. It has no spinner,
 * since repainting one would hold up the island on a slow machine.
 */
export function Status({ viewer }: { viewer: Viewer }) {
  const waitingFor = useComputed(() => {
    const { hour, buffering } = viewer.playback;
    if (hour.value.connection.value === "reconnecting") return "Reconnecting…";
    const loading = viewer.opening.value || (buffering.value && !viewer.failure.value);
    return loading ? "Loading…" : null;
  }).value;

  return (
    <div class="playback-status" role="status">
      {waitingFor && <p class="delayed">{waitingFor}</p>}
    </div>
  );
}
