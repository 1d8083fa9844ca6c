import { Film, Plus } from "lucide-preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { ClipItem, Manifest } from "../../../api/schema";
import { apiUrl, onThisOrigin } from "../../../api/urls";
import { AddToPost } from "../../add-to-post/add-to-post";
import { access } from "../access";
import { Checkbox, Copyable, DownloadLink, Field } from "../fields";
import { GalleryField } from "./gallery-field";

interface Props {
  clip: ClipItem;
  manifest: Manifest;
  onNew(): void;
  /** Absent where no video can be drawn. */
  onVideo?(): void;
}

/** A saved clip's link, embed code, downloads and galleries. */
export function SavedClip({ clip, manifest, onNew, onVideo }: Props) {
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => heading.current?.focus(), []);
  const exportUrl = (type: "html" | "zip") =>
    apiUrl(`/api/v1/clips/{clip}/export.${type}`, { clip: clip.id });
  return (
    <div class="share-editor saved-clip">
      <div>
        <a class="share-preview" href={clip.url} target="_blank" rel="noopener">
          <img src={onThisOrigin(clip.poster_url)} alt="Open the clip's page" />
        </a>
        <h3 ref={heading} tabIndex={-1} dir="auto">
          {clip.title}
        </h3>
        <p>{audience()}</p>
        <button type="button" class="button" onClick={onNew}>
          <Plus size={14} />
          New clip
        </button>
      </div>
      <div>
        <Field label="Link">
          <Copyable what="link" text={clip.url} main />
        </Field>
        <EmbedField clip={clip} manifest={manifest} />
        <Field label="Download">
          <DownloadLink href={exportUrl("html")}>One HTML file</DownloadLink>
          <DownloadLink href={exportUrl("zip")}>Static site</DownloadLink>
          {onVideo && (
            <button type="button" class="button" onClick={onVideo}>
              <Film size={14} />
              Video…
            </button>
          )}
        </Field>
        <GalleryField clip={clip} />
        <AddToPost links={{ "The clip": clip.url }} />
      </div>
    </div>
  );
}

function audience(): string {
  const { personal, may_manage } = access.value;
  if (personal) return "Its link and embed work only on this computer. Send others a download.";
  return may_manage
    ? "Anyone with its link can watch this range. The link opens nothing else that is private."
    : "Anyone with its link can watch this range, for as long as the run is public.";
}

function EmbedField({ clip, manifest }: Pick<Props, "clip" | "manifest">) {
  const [options, setOptions] = useState({ autoplay: "", loop: "", theme: "", panels: "" });
  const set = (changes: Partial<typeof options>) => setOptions({ ...options, ...changes });
  const query = new URLSearchParams(
    Object.entries(options).filter(([, value]) => value),
  ).toString();
  const address = clip.embed_url + (query && `?${query.replaceAll("&", "&amp;")}`);
  const alone = {
    world: manifest.world !== null,
    transcript: clip.transcript && manifest.transcript !== null,
    workspace: clip.workspace,
  };

  return (
    <Field label="Embed">
      <Copyable what="HTML" text={clip.embed_html.replace(clip.embed_url, address)} />
      <select aria-label="Panels" onChange={(event) => set({ panels: event.currentTarget.value })}>
        <option value="">All panels</option>
        {Object.entries(alone).map(
          ([panel, shared]) =>
            shared && (
              <option key={panel} value={panel}>
                Only the {panel}
              </option>
            ),
        )}
      </select>
      <select aria-label="Theme" onChange={(event) => set({ theme: event.currentTarget.value })}>
        <option value="">Reader's theme</option>
        <option value="light">Light</option>
        <option value="dark">Dark</option>
      </select>
      <Checkbox
        label="Autoplay"
        value={!!options.autoplay}
        onChange={(on) => set({ autoplay: on ? "1" : "" })}
      />
      <Checkbox
        label="Loop"
        value={!!options.loop}
        onChange={(on) => set({ loop: on ? "1" : "" })}
      />
    </Field>
  );
}
