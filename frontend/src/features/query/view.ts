/** How an answer is shown, and how an address spells that. */

export const VIEW_KINDS = ["table", "bars", "lines", "heatmap"] as const;
type ViewKind = (typeof VIEW_KINDS)[number];

/** As `y`: every column of figures, each in its own colour. */
export const ALL_FIGURES = "*";
/** As `y`: how many rows there are. */
export const ROW_COUNT = "count(*)";

/** The columns are names. One that is left out, or that the answer lacks, is guessed. */
export interface View {
  kind: ViewKind;
  x?: string;
  y?: string;
  /** The column whose values get a colour each. Blank for none. */
  by?: string;
}

export interface Question {
  query: string;
  view: View;
}

const COLUMN_KEYS = ["x", "y", "by"] as const;

export function readQuestion(search: string): Question {
  const given = new URLSearchParams(search);
  const view: View = { kind: VIEW_KINDS.find((kind) => kind === given.get("view")) ?? "table" };
  for (const key of COLUMN_KEYS) view[key] = given.get(key) ?? undefined;
  return { query: given.get("q") ?? "", view };
}

/** Keeps the other parameters of `search`, such as an unlisted run's key. */
export function writeQuestion({ query, view }: Question, search = ""): string {
  const written = new URLSearchParams(search);
  const put = (key: string, value?: string) =>
    value === undefined ? written.delete(key) : written.set(key, value);
  put("q", query || undefined);
  put("view", view.kind === "table" ? undefined : view.kind);
  for (const key of COLUMN_KEYS) put(key, view[key]);
  return String(written);
}
