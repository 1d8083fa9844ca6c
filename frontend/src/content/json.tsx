import { useMemo, useState } from "preact/hooks";
import { formatCount } from "../ui/format";
import { Code } from "./code";
import { Chevron } from "./controls";
import { LongList } from "./long-list";
import { Spotted } from "./spots";
import { type Block, blockHeight, LINE_HEIGHT, splitBlocks, startsLine } from "./text";
import "./json.css";
import { reveal } from "../ui/reveal";

/** Parsing more than this would stall the page, so it stays text. */
const LONGEST_JSON = 2_000_000;
/** A longer string starts folded. */
const LONGEST_STRING = 600;
const LONGEST_PREVIEW = 80;
const FIELDS_AT_ONCE = 100;
/** Below the top, a value with more fields than this starts folded. */
const FEW_FIELDS = 12;

/** The object or array that a text spells, if it does. */
export function parseJson(text: string): object | undefined {
  if (text.length > LONGEST_JSON || !/^\s*[[{]/.test(text)) return undefined;
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function Json({ value, label }: { value: object; label: string }) {
  const fields = useMemo(() => Object.entries(value), [value]);
  if (fields.length === 0) return <Code text={JSON.stringify(value)} label={label} />;
  return (
    <LongList class="code json" label={label} items={fields} heightOf={() => LINE_HEIGHT}>
      {([name, item]) => (
        <Field name={name} value={item} levels={fields.length > FEW_FIELDS ? 0 : 1} />
      )}
    </LongList>
  );
}

/** A record for each line. A line that is not one stays as it was written. */
export function JsonLines({ text }: { text: string }) {
  const lines = useMemo(() => wholeLines(text), [text]);
  return (
    <LongList class="code json" label="Records" items={lines} heightOf={blockHeight}>
      {({ start, end, line }) => <JsonLine text={text.slice(start, end)} number={line} />}
    </LongList>
  );
}

function wholeLines(text: string): Block[] {
  const lines: Block[] = [];
  for (const block of splitBlocks(text, 1)) {
    if (startsLine(text, block.start)) lines.push(block);
    else lines[lines.length - 1].end = block.end;
  }
  return lines.filter(({ start, end }) => text.slice(start, end).trim() !== "");
}

function JsonLine({ text, number }: { text: string; number: number }) {
  const record = useMemo(() => parseJson(text), [text]);
  return (
    <div class="json-record">
      {record ? (
        <Branch name={`Line ${number}`} value={record} levels={1} />
      ) : (
        <>
          <p class="json-malformed">Line {number} could not be read as a JSON record</p>
          <Code text={text} label={`Line ${number}`} />
        </>
      )}
    </div>
  );
}

interface FieldProps<T> {
  name: string;
  value: T;
  /** How many levels start unfolded. */
  levels: number;
}

function Field({ name, value, levels }: FieldProps<unknown>) {
  const folds = typeof value === "string" ? value.length > LONGEST_STRING : isNested(value);
  if (folds) return <Branch name={name} value={value as object | string} levels={levels} />;
  return (
    <div class="json-field">
      <span class="json-name">{reveal(name)}</span>{" "}
      <span class={`json-${typeof value}`}>
        <Spotted text={spell(value)} lead={name} />
      </span>
    </div>
  );
}

function Branch({ name, value, levels }: FieldProps<object | string>) {
  const fields = useMemo(() => (typeof value === "string" ? [] : Object.entries(value)), [value]);
  const [open, setOpen] = useState(levels > 0 && fields.length > 0 && fields.length <= FEW_FIELDS);
  const [shown, setShown] = useState(FIELDS_AT_ONCE);
  return (
    <div>
      <button type="button" class="json-fold" aria-expanded={open} onClick={() => setOpen(!open)}>
        <Chevron />
        <span class="json-name">{reveal(name)}</span>
        {!open && <span class="json-preview">{reveal(preview(value, fields))}</span>}
      </button>
      {open && (
        <div class="json-children">
          {typeof value === "string" && <Code text={value} label={name} />}
          {fields.slice(0, shown).map(([key, item]) => (
            <Field key={key} name={key} value={item} levels={levels - 1} />
          ))}
          {fields.length > shown && (
            <button type="button" class="text-button" onClick={() => setShown(shown * 2)}>
              Show more ({(fields.length - shown).toLocaleString("en")} left)
            </button>
          )}
        </div>
      )}
    </div>
  );
}

/** A few numbers, such as a position, read best on one line. */
function isNested(value: unknown): value is object {
  if (typeof value !== "object" || value === null) return false;
  if (!Array.isArray(value)) return Object.keys(value).length > 0;
  return value.length > 4 || value.some((item) => typeof item !== "number");
}

function spell(value: unknown): string {
  if (typeof value === "string") return value || '""';
  return Array.isArray(value) ? `[${value.join(", ")}]` : JSON.stringify(value);
}

function preview(value: object | string, fields: [string, unknown][]): string {
  if (typeof value === "string") return value.slice(0, LONGEST_PREVIEW);
  if (Array.isArray(value)) return formatCount(value.length, "item");
  const brief = (item: unknown) => (isNested(item) ? "…" : spell(item).slice(0, LONGEST_PREVIEW));
  return fields
    .slice(0, 4)
    .map(([key, item]) => `${key}: ${brief(item)}`)
    .join(", ");
}
