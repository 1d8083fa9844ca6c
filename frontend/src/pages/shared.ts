import { showServerPosters } from "../embed/server";
import "../embed/shared-page.css";

const CONFIRM_MS = 1600;

showServerPosters();

for (const button of document.querySelectorAll(".copyable > button")) {
  const field = button.previousElementSibling as HTMLInputElement;
  button.addEventListener("click", async () => {
    field.select();
    try {
      await navigator.clipboard.writeText(field.value);
      button.textContent = "Copied";
    } catch {
      // Pages served over plain HTTP have no clipboard.
      button.textContent = "Selected";
    }
    setTimeout(() => button.replaceChildren("Copy"), CONFIRM_MS);
  });
}
