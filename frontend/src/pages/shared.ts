import { showServerPosters } from "../features/embed/server";
import "../features/embed/shared-page.css";
import type { OwnClip } from "../features/sharing/clips/api";
import { drawIfMissing } from "../features/sharing/clips/missing-posters";
import { CONFIRMATION_MS, copyText } from "../ui/clipboard";

showServerPosters();

const undrawn: OwnClip | null = JSON.parse(
  document.getElementById("undrawn")?.textContent ?? "null",
);
if (undrawn) drawIfMissing(undrawn);

for (const button of document.querySelectorAll(".copyable > button")) {
  const field = button.previousElementSibling as HTMLInputElement;
  button.addEventListener("click", async () => {
    field.select();
    button.textContent = (await copyText(field.value)) ? "Copied" : "Selected";
    setTimeout(() => button.replaceChildren("Copy"), CONFIRMATION_MS);
  });
}
