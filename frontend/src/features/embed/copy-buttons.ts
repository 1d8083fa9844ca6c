import { CONFIRMATION_MS, copyText } from "../../ui/clipboard";

for (const button of document.querySelectorAll(".copyable > button")) {
  const field = button.previousElementSibling as HTMLInputElement;
  button.addEventListener("click", async () => {
    field.select();
    button.textContent = (await copyText(field.value)) ? "Copied" : "Selected";
    setTimeout(() => button.replaceChildren("Copy"), CONFIRMATION_MS);
  });
}
