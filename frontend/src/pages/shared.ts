import { showServerPosters } from "../embed/server";
import "../embed/shared-page.css";
import { CONFIRMATION_MS, copyText } from "../ui/clipboard";

showServerPosters();

for (const button of document.querySelectorAll(".copyable > button")) {
  const field = button.previousElementSibling as HTMLInputElement;
  button.addEventListener("click", async () => {
    field.select();
    button.textContent = (await copyText(field.value)) ? "Copied" : "Selected";
    setTimeout(() => button.replaceChildren("Copy"), CONFIRMATION_MS);
  });
}
