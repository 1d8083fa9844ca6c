import { api } from "../../api/client";
import { MAX_TITLE_LENGTH } from "../../api/constants";
import { FormDialog } from "../../ui/form-dialog";

interface Props {
  path: { run: string; agent: string; hour: number };
  title: string;
  /** On a shared server, others see the title. */
  isShared?: boolean;
  onChange(stored: string): void;
  onClose(): void;
}

export function TitleDialog({ path, title, isShared, onChange, onClose }: Props) {
  async function save(fields: FormData): Promise<void> {
    const stored = await api("put", "/api/v1/runs/{run}/{agent}/{hour}/title", {
      params: { path },
      body: { title: String(fields.get("title")) },
    });
    onChange(stored.title);
  }

  return (
    <FormDialog title={`Title hour ${path.hour}`} action="Save" onConfirm={save} onClose={onClose}>
      <label>
        Title
        <input name="title" defaultValue={title} maxLength={MAX_TITLE_LENGTH} dir="auto" />
      </label>
      {isShared && <p>Everyone who can see this run sees its titles.</p>}
    </FormDialog>
  );
}
