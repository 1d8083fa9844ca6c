import { useState } from "preact/hooks";
import { api } from "../../api/client";
import { MAX_TITLE_LENGTH } from "../../api/constants";
import type { SavedMeasureItem } from "../../api/schema";
import { FormDialog } from "../../ui/form-dialog";

export function definitionUrl({ url }: SavedMeasureItem, run: string): string {
  return `${url}&${new URLSearchParams({ run })}`;
}

export function SavedMeasureActions({ saved, run }: { saved: SavedMeasureItem; run: string }) {
  const [asking, setAsking] = useState<"rename" | "delete">();
  const route = "/api/v1/measures/{measure}";
  const params = { path: { measure: saved.id } };
  const close = () => setAsking(undefined);

  async function rename(fields: FormData): Promise<void> {
    await api("patch", route, { params, body: { name: String(fields.get("name")) } });
    location.reload();
  }

  async function remove(): Promise<void> {
    await api("delete", route, { params });
    const address = new URL(location.href);
    address.searchParams.delete("measure");
    location.replace(address);
  }

  return (
    <div class="saved-actions">
      <a class="button" href={definitionUrl(saved, run)}>
        Open its {saved.kind}
      </a>
      <button type="button" class="button" onClick={() => setAsking("rename")}>
        Rename
      </button>
      <button type="button" class="button" onClick={() => setAsking("delete")}>
        Delete
      </button>
      {asking === "rename" && (
        <FormDialog title="Rename the measure" action="Rename" onConfirm={rename} onClose={close}>
          <label>
            Name
            <input name="name" defaultValue={saved.name} maxLength={MAX_TITLE_LENGTH} required />
          </label>
        </FormDialog>
      )}
      {asking === "delete" && (
        <FormDialog
          title="Delete the measure?"
          action="Delete"
          danger
          onConfirm={remove}
          onClose={close}
        >
          <p>
            “<bdi>{saved.name}</bdi>” and its {saved.kind} will be removed from every run’s page.
          </p>
        </FormDialog>
      )}
    </div>
  );
}
