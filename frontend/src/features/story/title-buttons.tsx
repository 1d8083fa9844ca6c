import { render } from "preact";
import { TitleDialog } from "../notes/title-dialog";

/** Lets each `.title-button` change the `.story-title` beside it. */
export function mountTitleButtons(): void {
  const host = document.body.appendChild(document.createElement("div"));
  // A live run gains buttons later.
  document.addEventListener("click", ({ target }) => {
    const button = (target as Element).closest<HTMLElement>(".title-button");
    if (!button) return;
    const { run = "", agent = "", number, shared } = button.dataset;
    const shown = button.parentElement?.querySelector(".story-title") as HTMLElement;
    render(
      <TitleDialog
        path={{ run, agent, hour: Number(number) }}
        title={shown.textContent ?? ""}
        isShared={shared !== undefined}
        onChange={(stored) => shown.replaceChildren(stored)}
        onClose={() => render(null, host)}
      />,
      host,
    );
  });
}
