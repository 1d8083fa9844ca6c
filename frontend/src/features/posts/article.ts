/** What a post needs beyond its HTML. All of it loads before the first click, so keep it small. */

import "./article.css";
import "./blocks.css";
import "./charts.css";
import "./print.css";
import { isPlainClick } from "../../ui/clicks";
import { showPosters } from "../embed/posters";
import type { HourLoader } from "../replay/viewer";

/** Call it once. It also serves blocks that are added to the page later. */
export function showArticle(load: HourLoader): void {
  showPosters(load);
  document.addEventListener("click", (event) => {
    const link = (event.target as Element).closest<HTMLElement>(".post-link");
    if (!link || !isPlainClick(event)) return;
    event.preventDefault();
    toggleInPlace(link);
  });
}

/** Shows or hides a link's block, under the paragraph, list or table that holds the link. */
function toggleInPlace(link: HTMLElement): void {
  const id = link.dataset.block;
  const shown = document.getElementById(`block-${id}`);
  link.ariaExpanded = String(!shown);
  if (shown) {
    shown.remove();
    return;
  }
  const template = document.querySelector(`template[data-block="${id}"]`) as HTMLTemplateElement;
  const block = document.importNode(template.content, true).firstElementChild as HTMLElement;
  link.closest(".post > *")?.after(block);
  block.scrollIntoView({ block: "nearest" });
  block.querySelector<HTMLElement>(".poster")?.click();
}
