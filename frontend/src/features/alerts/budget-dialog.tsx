import { api } from "../../api/client";
import type { BudgetItem } from "../../api/schema";
import { pageUrl } from "../../api/urls";
import { FormDialog } from "../../ui/form-dialog";

interface Props {
  run: string;
  budget: BudgetItem;
  onSaved(): void;
  onClose(): void;
}

export function BudgetDialog({ run, budget, onSaved, onClose }: Props) {
  async function save(fields: FormData): Promise<void> {
    const amount = (name: string) => Number(fields.get(name)) || null;
    const body = { tokens: amount("tokens"), dollars: amount("dollars") };
    await api("put", "/api/v1/runs/{run}/budget", { params: { path: { run } }, body });
    onSaved();
  }

  return (
    <FormDialog title="Budget for each agent" action="Save" onConfirm={save} onClose={onClose}>
      <p>You are told when an agent passes it. Replayer never stops an agent.</p>
      <label>
        Tokens, with cache reads
        <input name="tokens" type="number" min="1" defaultValue={`${budget.tokens ?? ""}`} />
      </label>
      <label>
        Cost in dollars
        <input
          name="dollars"
          type="number"
          min="0.01"
          step="0.01"
          defaultValue={`${budget.dollars ?? ""}`}
        />
      </label>
      {budget.unpriced && (
        <p>
          The cost leaves out what has no <a href={pageUrl("prices")}>price</a>: {budget.unpriced}.
        </p>
      )}
    </FormDialog>
  );
}
