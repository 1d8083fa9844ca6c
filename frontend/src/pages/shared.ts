import { showServerPosters } from "../features/embed/server";
import "../features/embed/shared-page.css";
import { pageData } from "../api/page-data";
import { drawIfMissing } from "../features/sharing/clips/missing-posters";
import { CONFIRMATION_MS, copyText } from "../ui/clipboard";

showServerPosters();

const clipWithoutPoster = pageData("undrawn");
if (clipWithoutPoster) drawIfMissing(clipWithoutPoster);

for (const button of document.querySelectorAll(".copyable > button")) {
  const field = button.previousElementSibling as HTMLInputElement;
  button.addEventListener("click", async () => {
    field.select();
    button.textContent = (await copyText(field.value)) ? "Copied" : "Selected";
    setTimeout(() => button.replaceChildren("Copy"), CONFIRMATION_MS);
  });
}
