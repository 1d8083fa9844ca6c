import "./schema-list.css";
import { quoted } from "./names";
import type { TableDescription } from "./requests";

interface Props {
  tables: TableDescription[];
  onInsert(name: string): void;
}

/** Each table and its columns. A click on a column types its name. */
export function SchemaList({ tables, onInsert }: Props) {
  return (
    <div class="schema-list">
      {tables.map(({ name, description, columns }) => (
        <details key={name}>
          <summary>
            <code>{name}</code>
            <Description text={description} />
          </summary>
          <ul>
            {columns.map((column) => (
              <li key={column.name}>
                <button type="button" onClick={() => onInsert(quoted(column.name))}>
                  <code>{column.name}</code> <small>{column.type.toLowerCase()}</small>
                  <Description text={column.description} />
                </button>
              </li>
            ))}
          </ul>
        </details>
      ))}
    </div>
  );
}

function Description({ text }: { text: string }) {
  const parts = text.split("`");
  return (
    <small>
      {parts.map((part, place) => (place % 2 ? <code key={place}>{part}</code> : part))}
    </small>
  );
}
