import { showServerPosters } from "../features/embed/server";
import "../features/embed/shared-page.css";
import { pageData } from "../api/page-data";
import { drawIfMissing } from "../features/sharing/clips/missing-posters";
import "../features/embed/copy-buttons";

showServerPosters();

const clipWithoutPoster = pageData("undrawn");
if (clipWithoutPoster) drawIfMissing(clipWithoutPoster);
