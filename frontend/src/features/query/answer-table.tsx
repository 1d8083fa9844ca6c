import "./answer-table.css";
import { Play } from "lucide-preact";
import { useMemo, useState } from "preact/hooks";
import { type Answer, asText, isNumeric, momentUrl, PLACE_COLUMNS } from "./answer";

const ROWS_AT_A_TIME = 200;
const SHOWN_CHARACTERS = 240;

/** The rows. Where they name a moment, each opens it, and the link stands in for `url`. */
export function AnswerTable({ answer, run }: { answer: Answer; run?: string }) {
  const [count, setCount] = useState(ROWS_AT_A_TIME);
  const numeric = useMemo(() => answer.columns.map((name) => isNumeric(answer, name)), [answer]);
  const rows = answer.rows.slice(0, count);
  const urls = rows.map((row) => momentUrl(answer, row, run));
  const linked = urls.some(Boolean);
  const shown = answer.columns
    .map((name, place) => ({ name, place, class: numeric[place] ? "number" : undefined }))
    .filter(({ name }) => !(linked && name === "url" && answer.columns.length > 1));
  const left = answer.rows.length - rows.length;

  function openRow({ target, currentTarget }: MouseEvent): void {
    const isOwnControl = (target as Element).closest("a, button");
    if (isOwnControl || String(getSelection())) return;
    (currentTarget as Element).querySelector("a")?.click();
  }

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
    <section class="answer-table" aria-label="Rows" tabIndex={0}>
      <table>
        <thead>
          <tr>
            {linked && (
              <th scope="col" class="moment">
                <span class="visually-hidden">Moment</span>
              </th>
            )}
            {shown.map((column) => (
              <th key={column.place} scope="col" class={column.class}>
                {asText(column.name)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={index} onClick={openRow}>
              {linked && (
                <td class="moment">
                  {urls[index] && (
                    <a href={urls[index]} aria-label={`Open row ${index + 1}`} title="Open">
                      <Play size={12} />
                    </a>
                  )}
                </td>
              )}
              {shown.map((column) => (
                <td key={column.place} class={column.class}>
                  <Value value={row[column.place]} column={column.name} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {left > 0 && (
        <button type="button" class="button" onClick={() => setCount(count + ROWS_AT_A_TIME)}>
          Show {Math.min(left, ROWS_AT_A_TIME)} more
        </button>
      )}
    </section>
  );
}

const decimals = new Intl.NumberFormat("en", { maximumFractionDigits: 3 });
const digits = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

function Value({ value, column }: { value: unknown; column: string }) {
  const [whole, setWhole] = useState(false);
  if (value === null) return <i>null</i>;
  if (typeof value === "number" && !PLACE_COLUMNS.includes(column)) {
    const format = Math.abs(value) < 1 ? digits : decimals;
    return <span title={`${value}`}>{format.format(value)}</span>;
  }
  const text = asText(value);
  const isCut = !whole && text.length > SHOWN_CHARACTERS;
  return (
    <div>
      {isCut ? `${text.slice(0, SHOWN_CHARACTERS)}… ` : text}
      {isCut && (
        <button type="button" class="text-button" onClick={() => setWhole(true)}>
          Show all
        </button>
      )}
    </div>
  );
}
