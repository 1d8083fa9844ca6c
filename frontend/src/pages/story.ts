import "../features/story/build-wall.css";
import "../features/story/filters.css";
import "../features/story/run-lines.css";
import "../features/story/own-words.css";
import "../features/story/story.css";
import { mountTitleButtons } from "../features/story/title-dialog";

mountTitleButtons();
