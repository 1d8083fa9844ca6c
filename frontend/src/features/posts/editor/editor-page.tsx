import "./editor-page.css";
import { useSignal } from "@preact/signals";
import { History, Trash2 } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { api } from "../../../api/client";
import { Unreachable } from "../../../api/http";
import type { PostItem } from "../../../api/schema";
import { pageUrl } from "../../../api/urls";
import { useLoadable } from "../../../ui/async";
import { Choice, LoadingOrError } from "../../../ui/content/controls";
import { ErrorNotice } from "../../../ui/error-notice";
import { formatCount } from "../../../ui/format";
import { IconButton } from "../../../ui/icon-button";
import { Draft } from "./draft";
import { Preview } from "./preview";
import { DeleteDialog, PublishDialog, UnpublishDialog } from "./publishing-dialogs";
import { ConflictDialog, VersionsDialog } from "./text-dialogs";
import { WritingPane } from "./writing-pane";

const DIALOGS = {
  conflict: ConflictDialog,
  delete: DeleteDialog,
  publish: PublishDialog,
  unpublish: UnpublishDialog,
  versions: VersionsDialog,
};

interface Page {
  nonce: string;
  isPersonal: boolean;
}

export function EditorPage({ post, ...page }: Page & { post: string }) {
  const draft = useLoadable(
    async () => new Draft(await api("get", "/api/v1/posts/{post}", { params: { path: { post } } })),
    [],
  );
  return draft.value ? <Editor draft={draft.value} {...page} /> : <LoadingOrError on={draft} />;
}

function Editor({ draft, nonce, isPersonal }: Page & { draft: Draft }) {
  const [dialog, open] = useState<keyof typeof DIALOGS>();
  const [pane, setPane] = useState("Write");
  const line = useSignal(0);
  const { id, published_at } = draft.saved.value;
  const changes = useLoadable(
    published_at
      ? () => api("get", "/api/v1/posts/{post}/changes", { params: draft.params })
      : undefined,
    [published_at],
  );
  const changed = changes.value?.items ?? [];
  const failure = draft.failure.value;
  const Dialog = dialog && DIALOGS[dialog];
  useEffect(() => followWindow(draft), []);

  return (
    <div class="post-editor" data-pane={pane}>
      <header>
        <h1 class="visually-hidden">Edit post</h1>
        <Choice options={["Write", "Preview"]} chosen={pane} onChoose={setPane} />
        <p class="editor-status" role="status">
          {statusOf(draft)}
        </p>
        <span class="chip">{publicationOf(draft.saved.value)}</span>
        <span class="editor-actions">
          <a class="button" href={pageUrl("post", { post: id })}>
            Read
          </a>
          <IconButton icon={History} label="Versions" onClick={() => open("versions")} />
          <IconButton icon={Trash2} label="Delete" onClick={() => open("delete")} />
          {published_at && (
            <button type="button" class="button" onClick={() => open("unpublish")}>
              Unpublish…
            </button>
          )}
          <button type="button" class="button primary" onClick={() => open("publish")}>
            Publish…
          </button>
        </span>
      </header>
      {draft.conflicting.value && (
        <p class="notice" role="alert">
          This post was changed in another tab or window. Nothing has been overwritten.
          <button type="button" class="button" onClick={() => open("conflict")}>
            Compare…
          </button>
        </p>
      )}
      {changed.length > 0 && (
        <p class="notice">
          The data of {formatCount(changed.length, "block")} has changed since you published.
          Publish again to update the post.
        </p>
      )}
      {!(failure instanceof Unreachable) && <ErrorNotice>{failure?.message}</ErrorNotice>}
      <div class="editor-panes">
        <WritingPane draft={draft} nonce={nonce} line={line} />
        <Preview draft={draft} line={line} isChosen={pane === "Preview"} />
      </div>
      {Dialog && <Dialog {...{ draft, changed, isPersonal }} onClose={() => open(undefined)} />}
    </div>
  );
}

function publicationOf({ revision, published_revision }: PostItem): string {
  if (published_revision === null) return "Private";
  return published_revision === revision ? "Published" : "Published, edited since";
}

function statusOf(draft: Draft): string {
  const failure = draft.failure.value;
  if (!failure && !draft.conflicting.value) return draft.isSaved ? "Saved" : "Saving…";
  const state = failure instanceof Unreachable ? "No connection" : "Not saved";
  return `${state}. ${draft.hasBackup.value ? "Your text is kept in this browser." : "Keep this tab open."}`;
}

/** Returns the function that stops it. */
function followWindow(draft: Draft): () => void {
  const listening = new AbortController();
  const options = { signal: listening.signal };
  // The status line shows a failure to save, and a failure to refresh loses nothing.
  const save = () => void draft.save().catch(() => {});
  const refresh = () => void draft.refresh().catch(() => {});
  const leave = (event: Event) => {
    draft.backUp();
    if (!draft.isSaved && !draft.hasBackup.value) event.preventDefault();
  };
  const saveOnKey = (event: KeyboardEvent) => {
    if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    save();
  };
  addEventListener("focus", refresh, options);
  addEventListener("blur", save, options);
  addEventListener("online", save, options);
  addEventListener("beforeunload", leave, options);
  addEventListener("keydown", saveOnKey, options);
  return () => listening.abort();
}
