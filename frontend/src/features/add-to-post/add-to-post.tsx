import "./add-to-post.css";
import { FilePlus2 } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { allItems, api } from "../../api/client";
import { MAX_TITLE_LENGTH } from "../../api/constants";
import type { PostSummary } from "../../api/schema";
import { pageUrl } from "../../api/urls";
import { currentAddress } from "../../ui/address";
import { useLoadable } from "../../ui/async";
import { LoadingOrError } from "../../ui/content/controls";
import { FormDialog } from "../../ui/form-dialog";

interface Props {
  /** The links that could be added, by what each becomes. Without it, this page is added. */
  links?: Record<string, string>;
}

/** Absent for a visitor who is signed out, and in an export. */
export function AddToPost({ links }: Props) {
  const [isOpen, setOpen] = useState(false);
  const [added, setAdded] = useState<PostSummary>();
  useEffect(() => setAdded(undefined), [JSON.stringify(links)]);
  if (!document.querySelector("meta[name=may-write-posts]")) return null;
  const open = () => {
    setAdded(undefined);
    setOpen(true);
  };
  return (
    <div class="add-to-post">
      <button type="button" class="button" onClick={open}>
        <FilePlus2 size={14} />
        Add to post
      </button>
      {added && (
        <span role="status">
          Added. <a href={pageUrl("post_editor", { post: added.id })}>Edit the post</a>
        </span>
      )}
      {isOpen && (
        <AddDialog
          links={Object.entries(links ?? { "This page": currentAddress().href })}
          onAdded={setAdded}
          onClose={() => setOpen(false)}
        />
      )}
    </div>
  );
}

interface DialogProps {
  links: [name: string, url: string][];
  onAdded(post: PostSummary): void;
  onClose(): void;
}

function AddDialog({ links, onAdded, onClose }: DialogProps) {
  const posts = useLoadable(async () => allItems(await api("get", "/api/v1/posts")), []);
  const [chosen, choose] = useState<string>();
  // A post that is published as it stands is finished, so it is not the default.
  const unfinished = posts.value?.find((post) => post.published_revision !== post.revision);
  const id = chosen ?? unfinished?.id ?? "";

  async function add(fields: FormData): Promise<void> {
    const title = String(fields.get("title"));
    const post = id || (await api("post", "/api/v1/posts", { body: { title, markdown: "" } })).id;
    // The host is left out, since the server may know itself by another name.
    const { pathname, search } = new URL(String(fields.get("url") ?? links[0][1]), location.href);
    const body = { url: pathname + search, caption: String(fields.get("caption")) };
    onAdded(await api("post", "/api/v1/posts/{post}/links", { params: { path: { post } }, body }));
  }

  return (
    <FormDialog
      title="Add to post"
      action="Add"
      disabled={!posts.value}
      onConfirm={add}
      onClose={onClose}
    >
      <p>It goes at the end of the draft. Nothing is shared until you publish.</p>
      {links.length > 1 && (
        <label>
          What to add
          <select name="url">
            {links.map(([name, url]) => (
              <option key={name} value={url}>
                {name}
              </option>
            ))}
          </select>
        </label>
      )}
      <label>
        Caption, if any
        <input name="caption" maxLength={MAX_TITLE_LENGTH} />
      </label>
      {posts.value ? (
        <label>
          Post
          <select value={id} onChange={(event) => choose(event.currentTarget.value)}>
            {posts.value.map((post) => (
              <option key={post.id} value={post.id}>
                {post.title || "Untitled post"}
              </option>
            ))}
            <option value="">A new post</option>
          </select>
        </label>
      ) : (
        <LoadingOrError on={posts} />
      )}
      {posts.value && !id && (
        <label>
          Title of the new post
          <input name="title" maxLength={MAX_TITLE_LENGTH} />
        </label>
      )}
    </FormDialog>
  );
}
