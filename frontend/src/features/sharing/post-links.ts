import { addressOf, type Link, linkTo } from "../replay/link";
import type { Viewer } from "../replay/viewer";

/** The links to this view that make a block of a post, by what each becomes. Likeliest first. */
export function postLinks({ manifest, link }: Viewer): Record<string, string> {
  const address = (view: Link) => {
    const url = addressOf(manifest.url, view);
    // Without a time, even 0, the link would stand for the whole hour.
    if (view.t === 0) url.searchParams.set("t", "0");
    return url.href;
  };
  const { t, loop, panel, entry, file, camera, pose, diagram, diagramParts, ghost } = link;
  const still = address({ ...link, loop: null });
  const picture = linkTo({ t: t ?? 0, camera, pose, diagram, diagramParts, ghost });
  const links: Record<string, string> = {};
  if (loop) links["The chosen range, as a player"] = address(link);
  if (panel === "transcript" && entry !== null) links["The open entry, as a quotation"] = still;
  if (panel === "chat") links["The chat at this moment, as a quotation"] = still;
  if (panel === "workspace") links[file === null ? "The workspace" : "The open file"] = still;
  if (manifest.world) links["This moment, as a picture"] = address(picture);
  links["The whole hour, as a player"] = manifest.url;
  return links;
}
