import { api } from "../../../api/client";
import type { ChangedBlock, Shares } from "../../../api/schema";
import { pageUrl } from "../../../api/urls";
import { useLoadable } from "../../../ui/async";
import { LoadingOrError } from "../../../ui/content/controls";
import { showControlCharacters } from "../../../ui/control-characters";
import { FormDialog } from "../../../ui/form-dialog";
import { formatCount } from "../../../ui/format";
import type { DialogProps } from "./text-dialogs";

interface PublishProps extends DialogProps {
  changed: ChangedBlock[];
  isPersonal: boolean;
}

export function PublishDialog({ draft, changed, isPersonal, onClose }: PublishProps) {
  const { params } = draft;
  const shares = useLoadable(async () => {
    await draft.save();
    return api("get", "/api/v1/posts/{post}/shares", { params });
  }, [draft.text.value]);
  // The server refuses any other revision than the one that was listed.
  const body = { revision: shares.value?.revision };
  const publish = () => api("put", "/api/v1/posts/{post}/publication", { params, body });

  return (
    <FormDialog
      title="Publish this post"
      action="Publish"
      disabled={!shares.value}
      onConfirm={() => draft.change(publish)}
      onClose={onClose}
    >
      <p class="editor-wide">
        {isPersonal
          ? "This server is yours alone, so the link works only on this computer. To reach other people, choose Read and download the post from the end of its page. Readers get"
          : "Anyone with the link gets"}{" "}
        what is listed here and nothing else, even from a private run. Charts and quotations are
        frozen as they are now.
      </p>
      {changed.length > 0 && (
        <p class="notice">
          The data has changed since you last published. Publishing again updates:{" "}
          {showControlCharacters(changed.map(({ title }) => title).join("; "))}
        </p>
      )}
      {shares.value ? <ShareList {...shares.value} /> : <LoadingOrError on={shares} />}
    </FormDialog>
  );
}

function ShareList({ blocks, pictures }: Shares) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
    <ul class="editor-shares" aria-label="What the post shares" tabIndex={0}>
      <li>
        <b>The title and the text</b>
        {pictures.length > 0 && <span>With {formatCount(pictures.length, "picture")}.</span>}
      </li>
      {blocks.map(({ block, kind, line, inline, title, gives }) => (
        <li key={block} data-kind={kind}>
          <small>
            {inline ? "A link on line" : "Line"} {line + 1}
          </small>
          <b>{kind === "unavailable" ? "Cannot be shown" : showControlCharacters(title)}</b>
          {(kind === "unavailable" ? [title] : gives).map((sentence) => (
            <span key={sentence}>{showControlCharacters(sentence)}</span>
          ))}
        </li>
      ))}
    </ul>
  );
}

export function UnpublishDialog({ draft, onClose }: DialogProps) {
  const unpublish = () =>
    api("delete", "/api/v1/posts/{post}/publication", { params: draft.params });
  return (
    <FormDialog
      title="Unpublish this post?"
      action="Unpublish"
      danger
      onConfirm={() => draft.change(unpublish)}
      onClose={onClose}
    >
      <p>Its link and its embedded blocks stop working for everyone else. You keep the draft.</p>
    </FormDialog>
  );
}

export function DeleteDialog({ draft, onClose }: DialogProps) {
  return (
    <FormDialog
      title="Delete this post?"
      action="Delete"
      danger
      onConfirm={() => draft.delete().then(() => location.assign(pageUrl("posts")))}
      onClose={onClose}
    >
      <p>Its text, versions and pictures are deleted for good, and its link stops working.</p>
    </FormDialog>
  );
}
