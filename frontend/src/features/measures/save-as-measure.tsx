import { Sigma } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { api } from "../../api/client";
import { MAX_TITLE_LENGTH } from "../../api/constants";
import type { SavedMeasureItem, Total } from "../../api/schema";
import { pageUrl } from "../../api/urls";
import { FormDialog } from "../../ui/form-dialog";

const COMBINATIONS: Record<Total["combination"], string> = {
  Total: "Add them up",
  Largest: "Take the largest",
  Overall: "Take the mean",
};

interface Props {
  /** A search page's query string. Give either this, or `query` and `columns`. */
  search?: string;
  query?: string;
  /** The answer's columns of numbers. */
  columns?: string[];
  /** The column on screen, which is offered first. */
  shown?: string;
  run?: string;
}

export function SaveAsMeasure({ search = "", query = "", columns = [], shown, run = "" }: Props) {
  const [isOpen, setOpen] = useState(false);
  const [saved, setSaved] = useState<SavedMeasureItem>();
  useEffect(() => setSaved(undefined), [search, query]);

  async function save(fields: FormData): Promise<void> {
    const body = {
      name: String(fields.get("name")),
      column: String(fields.get("column") ?? ""),
      combination: (fields.get("combination") ?? "Total") as Total["combination"],
      search,
      query,
      run,
    };
    setSaved(await api("post", "/api/v1/measures", { body }));
  }

  return (
    <>
      <button type="button" class="button" onClick={() => setOpen(true)}>
        <Sigma size={14} />
        Save as measure
      </button>
      {saved && (
        <span role="status">
          Saved.{" "}
          {run ? (
            <a href={pageUrl("run", { run }, { measure: saved.key })}>Show it in the heat map</a>
          ) : (
            "It is now on every run’s page."
          )}
        </span>
      )}
      {isOpen && (
        <FormDialog
          title="Save as measure"
          action="Save"
          onConfirm={save}
          onClose={() => setOpen(false)}
        >
          <p>
            {query
              ? "The query is run for each run, and may give at most one row for each agent and hour."
              : "The hits in each hour are counted, in any run."}{" "}
            The measure appears in the heat map, the totals, Compare and the CSV files.
          </p>
          <label>
            Name
            <input
              name="name"
              defaultValue={new URLSearchParams(search).get("q")?.slice(0, MAX_TITLE_LENGTH)}
              maxLength={MAX_TITLE_LENGTH}
              required
            />
          </label>
          {query && (
            <>
              <label>
                Column
                <select name="column" required>
                  {columns.map((column) => (
                    <option key={column} value={column} selected={column === shown}>
                      {column}
                    </option>
                  ))}
                </select>
              </label>
              <label>
                To combine hours
                <select name="combination">
                  {Object.entries(COMBINATIONS).map(([value, text]) => (
                    <option key={value} value={value}>
                      {text}
                    </option>
                  ))}
                </select>
              </label>
            </>
          )}
        </FormDialog>
      )}
    </>
  );
}
