import { render } from "preact";
import { api } from "../../api/client";
import { MAX_TITLE_LENGTH } from "../../api/constants";
import { FormDialog } from "../../ui/form-dialog";

/** Lets each `.title-button` change the `.story-title` beside it. */
export function mountTitleButtons(): void {
  const host = document.body.appendChild(document.createElement("div"));
  for (const button of document.querySelectorAll<HTMLElement>(".title-button")) {
    button.onclick = () =>
      render(<TitleDialog button={button} onClose={() => render(null, host)} />, host);
  }
}

function TitleDialog({ button, onClose }: { button: HTMLElement; onClose(): void }) {
  const { run = "", agent = "", number } = button.dataset;
  const shown = button.parentElement?.querySelector(".story-title") as HTMLElement;

  async function save(fields: FormData): Promise<void> {
    const { title } = await api("put", "/api/v1/runs/{run}/{agent}/{hour}/title", {
      params: { path: { run, agent, hour: Number(number) } },
      body: { title: String(fields.get("title")) },
    });
    shown.textContent = title;
  }

  return (
    <FormDialog title={button.ariaLabel ?? ""} action="Save" onConfirm={save} onClose={onClose}>
      <label>
        Title
        <input name="title" defaultValue={shown.textContent ?? ""} maxLength={MAX_TITLE_LENGTH} />
      </label>
    </FormDialog>
  );
}
