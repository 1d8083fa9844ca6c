/** CodeMirror for SQL, which is loaded on demand. */

import { acceptCompletion, type CompletionSource } from "@codemirror/autocomplete";
import { PostgreSQL, SQLDialect, sql } from "@codemirror/lang-sql";
import { HighlightStyle, syntaxHighlighting, syntaxTree } from "@codemirror/language";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { Prec } from "@codemirror/state";
import { keymap, placeholder } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { basicSetup, EditorView } from "codemirror";
import type { Mistake } from "../../api/schema";
import { editorBase } from "../../ui/editing/editor-base";
import { quoted } from "./names";
import type { TableDescription } from "./requests";

/** Postgres has hundreds of keywords, which would bury the columns and colour half of them. */
const DUCKDB = SQLDialect.define({
  ...PostgreSQL.spec,
  keywords: `all and anti as asc asof between by case cast cross desc distinct else end except
    exclude exists filter following from full group having ilike in inner intersect interval is join
    lateral left like limit not nulls offset on or order over partition pivot preceding qualify
    recursive right select semi then unbounded union unpivot using values when where window
    with`.replace(/\s+/g, " "),
  builtin: `abs any_value arg_max arg_min avg coalesce contains count count_if floor lag lead length
    list lower max median min nullif quantile_cont rank regexp_extract regexp_extract_all
    regexp_matches round row_number stddev string_agg sum trim unnest`.replace(/\s+/g, " "),
  types: "bigint boolean double integer json timestamp varchar",
});

const COLORS = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], color: "var(--chat)" },
  { tag: tags.string, color: "var(--success)" },
  { tag: [tags.number, tags.typeName], color: "var(--caution)" },
  { tag: tags.standard(tags.name), color: "var(--tools)" },
  { tag: tags.comment, color: "var(--muted)" },
]);

interface Options {
  parent: HTMLElement;
  text: string;
  tables: TableDescription[];
  nonce: string;
  onRun(): void;
}

export class SqlEditor {
  readonly #view: EditorView;

  constructor({ parent, text, tables, nonce, onRun }: Options) {
    const schema = Object.fromEntries(tables.map((table) => [table.name, completions(table)]));
    const run = () => {
      onRun();
      return true;
    };
    this.#view = new EditorView({
      parent,
      doc: text,
      extensions: [
        Prec.highest(
          keymap.of([
            { key: "Mod-Enter", run },
            { key: "Tab", run: acceptCompletion },
          ]),
        ),
        basicSetup,
        sql({ dialect: DUCKDB, schema, upperCaseKeywords: true }),
        DUCKDB.language.data.of({ autocomplete: bareColumns(tables) }),
        syntaxHighlighting(COLORS),
        placeholder("SELECT agent, hour, tool_calls FROM hours"),
        editorBase("Query", nonce),
      ],
    });
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  set text(insert: string) {
    if (insert === this.text) return;
    this.#view.dispatch({ changes: { from: 0, to: this.#view.state.doc.length, insert } });
  }

  insert(text: string): void {
    this.#view.dispatch(this.#view.state.replaceSelection(text));
    this.#view.focus();
  }

  /** Underlines a mistake's place. Without one, clears the mark. */
  markMistake(mistake?: Mistake): void {
    const { state } = this.#view;
    const marks: Diagnostic[] = [];
    if (mistake && mistake.position !== null) {
      // The server counts code points, and the editor UTF-16 units.
      const offset = (count: number) => [...this.text].slice(0, count).join("").length;
      const from = offset(mistake.position);
      const to = Math.max(offset(mistake.position + mistake.length), state.wordAt(from)?.to ?? 0);
      marks.push({ from, to, severity: "error", message: mistake.detail });
    }
    this.#view.dispatch(setDiagnostics(state, marks));
  }

  destroy(): void {
    this.#view.destroy();
  }
}

function completions({ columns }: TableDescription) {
  return columns.map(({ name, type, description }) => ({
    label: name,
    apply: quoted(name),
    detail: type.toLowerCase(),
    info: description,
    type: "property",
    boost: 1,
  }));
}

/**
 * CodeMirror completes a column only after its table and a dot. This offers the columns of the
 * tables that the query reads, or of all of them until it names one.
 */
function bareColumns(tables: TableDescription[]): CompletionSource {
  return (context) => {
    const word = context.matchBefore(/[\w.]*/);
    const isInText = /String|Comment/.test(syntaxTree(context.state).resolve(context.pos, -1).name);
    const wantsTable = context.matchBefore(/\b(from|join)\s+\w*/i);
    if (!word || word.text.includes(".") || isInText || wantsTable) return null;
    if (!word.text && !context.explicit) return null;
    const read = [...`${context.state.doc}`.matchAll(/\b(?:from|join)\s+(\w+)/gi)];
    const named = tables.filter(({ name }) => read.some((match) => match[1] === name));
    const all = (named.length ? named : tables).flatMap(completions);
    const options = [...new Map(all.map((option) => [option.label, option])).values()];
    return { from: word.from, options, validFor: /^\w*$/ };
  };
}
