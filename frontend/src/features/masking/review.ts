import "./review.css";

// Masking cannot be undone, so a row's button only fills in the box.
const box = document.querySelector<HTMLInputElement>("input[name=text]");
for (const button of document.querySelectorAll<HTMLButtonElement>("[data-text]")) {
  button.addEventListener("click", () => {
    if (!box) return;
    box.value = button.dataset.text ?? "";
    box.focus();
  });
}
