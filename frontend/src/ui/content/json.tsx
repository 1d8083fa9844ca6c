import { useContext, useMemo, useState } from "preact/hooks";
import { formatCount } from "../format";
import { Code, StyledText } from "./code";
import { Chevron } from "./controls";
import { isBranch, type JsonBranch, type JsonField, type JsonValue, parseJson } from "./exact-json";
import { LongList } from "./long-list";
import { type SearchTerm, SearchTermContext, useMatches } from "./match";
import { type Block, blockHeight, LINE_HEIGHT, splitBlocks, startsLine } from "./text";
import "./json.css";
import { showControlCharacters } from "../control-characters";

/** A longer string starts folded. */
const LONGEST_STRING = 600;
const LONGEST_PREVIEW = 80;
const FIELDS_AT_ONCE = 100;
/** Below the top, a value with more fields than this starts folded. */
const FEW_FIELDS = 12;

export { parseJson };

export function Json({ value, label }: { value: JsonBranch; label: string }) {
  const { fields } = value;
  const hit = useMatchingField(value);
  if (fields.length === 0) return <Code text={format(value)} label={label} />;
  return (
    <LongList class="code json" label={label} items={fields} heightOf={oneLine} pinned={hit}>
      {([name, item]) => (
        <Field name={name} value={item} levels={fields.length > FEW_FIELDS ? 0 : 1} />
      )}
    </LongList>
  );
}

const oneLine = () => LINE_HEIGHT;

/** The index of the first field whose value matches the search, or -1. */
export function useMatchingField(value: JsonValue | undefined): number {
  const term = useContext(SearchTermContext);
  return useMemo(() => (term && value ? matchingField(value, term) : -1), [value, term]);
}

function matchingField(value: JsonValue, term: SearchTerm): number {
  if (isNested(value)) return value.fields.findIndex(([, item]) => matchingField(item, term) >= 0);
  return term.rangesIn(format(value)).length > 0 ? 0 : -1;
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

function Field({ name, value, levels }: FieldProps<JsonValue>) {
  const folds = isNested(value) || (typeof value === "string" && value.length > LONGEST_STRING);
  if (folds) return <Branch name={name} value={value} levels={levels} />;
  const kind = typeof value === "string" ? "string" : "literal";
  return (
    <div class="json-field">
      <span class="json-name">{showControlCharacters(name)}</span>{" "}
      <span class={`json-${kind}`}>
        <Value name={name} text={format(value)} />
      </span>
    </div>
  );
}

function Value({ name, text }: { name: string; text: string }) {
  return (
    <StyledText text={text} lead={name} found={useMatches(text)} start={0} end={text.length} />
  );
}

function Branch({ name, value, levels }: FieldProps<JsonBranch | string>) {
  const fields = typeof value === "string" ? [] : value.fields;
  const hit = useMatchingField(value);
  const [chosen, setOpen] = useState<boolean>();
  const open =
    chosen ?? (hit >= 0 || (levels > 0 && fields.length > 0 && fields.length <= FEW_FIELDS));
  const [wanted, setShown] = useState(FIELDS_AT_ONCE);
  const shown = Math.max(wanted, hit + 1);
  return (
    <div>
      <button type="button" class="json-fold" aria-expanded={open} onClick={() => setOpen(!open)}>
        <Chevron />
        <span class="json-name">{showControlCharacters(name)}</span>
        {!open && <span class="json-preview">{showControlCharacters(preview(value, fields))}</span>}
      </button>
      {open && (
        <div class="json-children">
          {typeof value === "string" && <Code text={value} label={name} />}
          {fields.slice(0, shown).map(([key, item], place) => (
            <Field key={place} name={key} value={item} levels={levels - 1} />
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
function isNested(value: JsonValue): value is JsonBranch {
  if (!isBranch(value)) return false;
  const { isList, fields } = value;
  return isList
    ? fields.length > 4 || !fields.every(([, item]) => isNumber(item))
    : fields.length > 0;
}

function isNumber(value: JsonValue): boolean {
  return typeof value === "object" && "literal" in value && /^[-\d]/.test(value.literal);
}

function format(value: JsonValue): string {
  if (typeof value === "string") return value || '""';
  if (!isBranch(value)) return value.literal;
  return value.isList ? `[${value.fields.map(([, item]) => format(item)).join(", ")}]` : "{}";
}

function preview(value: JsonBranch | string, fields: JsonField[]): string {
  if (typeof value === "string") return value.slice(0, LONGEST_PREVIEW);
  if (value.isList) return formatCount(fields.length, "item");
  const brief = (item: JsonValue) =>
    isNested(item) ? "…" : format(item).slice(0, LONGEST_PREVIEW);
  return fields
    .slice(0, 4)
    .map(([key, item]) => `${key}: ${brief(item)}`)
    .join(", ");
}
