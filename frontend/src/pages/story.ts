import "../features/story/build-wall.css";
import "../features/story/filters.css";
import "../features/story/run-lines.css";
import "../features/story/own-words.css";
import "../features/story/story.css";
import { mountTitleButtons } from "../features/story/title-buttons";
import { keepPageUp } from "../ui/keep-up";

mountTitleButtons();
keepPageUp();

// On a phone, each row of filters scrolls sideways.
for (const chosen of document.querySelectorAll<HTMLElement>(".choice[aria-current]")) {
  const row = chosen.parentElement as HTMLElement;
  row.scrollLeft = chosen.offsetLeft - row.offsetLeft - row.clientWidth / 3;
}
