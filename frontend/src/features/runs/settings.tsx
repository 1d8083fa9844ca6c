import "./settings.css";
import { Settings2, X } from "lucide-preact";
import { useRef, useState } from "preact/hooks";
import { api } from "../../api/client";
import { MAX_TITLE_LENGTH } from "../../api/constants";
import type { RunChanges, RunSettingsData, Visibility } from "../../api/schema";
import { pageUrl } from "../../api/urls";
import { useAction } from "../../ui/async";
import { CopyButton } from "../../ui/content/controls";
import { ErrorNotice } from "../../ui/error-notice";
import { IconButton } from "../../ui/icon-button";

const VISIBILITIES = {
  private: ["Private", "Only its owner and administrators."],
  unlisted: ["Unlisted", "Anyone who has the link."],
  public: ["Public", "Everyone. It is listed in the library."],
};

export function Settings({ name, shared, settings: initial }: RunSettingsData) {
  const dialog = useRef<HTMLDialogElement>(null);
  const [settings, setSettings] = useState(initial);
  const [chosen, setChosen] = useState(initial.visibility);
  const [confirming, setConfirming] = useState(false);
  const [done, setDone] = useState("");
  const params = { path: { run: name } };
  const { busy, error, run: attempt } = useAction();

  const change = (body: RunChanges, confirmation: string) =>
    attempt(async () => {
      setDone("");
      setSettings(await api("patch", "/api/v1/runs/{run}", { params, body }));
      setDone(confirmation);
    });
  const publish = () => change({ visibility: chosen }, `The run is now ${chosen}.`);
  const revoke = () =>
    change({ new_key: true }, "The old link no longer works. This is the new one.");

  const remove = () =>
    attempt(async () => {
      await api("delete", "/api/v1/runs/{run}", { params });
      location.assign(pageUrl("library"));
    });

  function rename(event: SubmitEvent): void {
    event.preventDefault();
    const title = new FormData(event.target as HTMLFormElement).get("title") as string;
    void attempt(async () => {
      await api("patch", "/api/v1/runs/{run}", { params, body: { title } });
      location.reload();
    });
  }

  function onClose(): void {
    setConfirming(false);
    setChosen(settings.visibility);
    // The heading's label and the key in the address come from the server.
    if (settings !== initial) location.reload();
  }

  return (
    <>
      <button type="button" class="button" onClick={() => dialog.current?.showModal()}>
        <Settings2 size={14} />
        Settings
      </button>
      <dialog ref={dialog} class="run-settings" aria-label="Settings" onClose={onClose}>
        <header>
          <h2>Settings</h2>
          <IconButton icon={X} label="Close" onClick={() => dialog.current?.close()} />
        </header>
        <ErrorNotice>{error}</ErrorNotice>
        <form onSubmit={rename}>
          <label for="run-title">Title</label>
          <div class="run-settings-line">
            <input
              id="run-title"
              name="title"
              defaultValue={initial.title}
              maxLength={MAX_TITLE_LENGTH}
              required
            />
            <button type="submit" class="button" aria-busy={busy}>
              Rename
            </button>
          </div>
          <p>Links to the run stay the same.</p>
        </form>
        {shared && (
          <fieldset>
            <legend>Who can see it</legend>
            {Object.entries(VISIBILITIES).map(([visibility, [label, meaning]]) => (
              <label key={visibility} class="checkbox">
                <input
                  type="radio"
                  name="visibility"
                  checked={visibility === chosen}
                  onChange={() => setChosen(visibility as Visibility)}
                />
                {label} <small>{meaning}</small>
              </label>
            ))}
            {chosen !== settings.visibility && chosen !== "private" && (
              <p>
                <a href={pageUrl("masking", { run: name })}>Review its secrets</a> before you share
                it.
              </p>
            )}
            {/* A change needs its button pressed, so that an arrow key never publishes a run. */}
            {chosen !== settings.visibility && (
              <button type="button" class="button primary" aria-busy={busy} onClick={publish}>
                Make the run {chosen}
              </button>
            )}
            {chosen === settings.visibility && chosen !== "private" && (
              <div class="run-settings-line">
                <input aria-label="Link" value={settings.link} readOnly />
                <CopyButton text={settings.link} label="Copy the link" />
                {settings.visibility === "unlisted" && (
                  <button type="button" class="button" onClick={revoke}>
                    Revoke link
                  </button>
                )}
              </div>
            )}
            <p role="status">{chosen === settings.visibility && done}</p>
          </fieldset>
        )}
        <footer>
          {confirming && (
            <p role="alert">
              Delete “{settings.title}” with all its hours, notes and clips? This cannot be undone.
            </p>
          )}
          <div class="run-settings-line">
            {!confirming && (
              <a class="button" href={pageUrl("organize", null, { run: name })}>
                Move or delete hours
              </a>
            )}
            <button type="button" class="button" onClick={() => setConfirming(!confirming)}>
              {confirming ? "Keep it" : "Delete this run…"}
            </button>
            {confirming && (
              <button type="button" class="button danger" aria-busy={busy} onClick={remove}>
                Delete for good
              </button>
            )}
          </div>
        </footer>
      </dialog>
    </>
  );
}
