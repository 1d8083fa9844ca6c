import "./query-page.css";
import "./editor.css";
import { Link, LoaderCircle, Play } from "lucide-preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { QueryPageData, TablesSchema } from "../../api/schema";
import { apiUrl, pageUrl } from "../../api/urls";
import { currentAddress } from "../../ui/address";
import { useLoadable } from "../../ui/async";
import { LoadingOrError } from "../../ui/content/controls";
import { useCopy } from "../../ui/content/copy";
import { ErrorNotice } from "../../ui/error-notice";
import { IconButton } from "../../ui/icon-button";
import { fitsInAddress, useQuestion } from "./address";
import { asText } from "./answer";
import { AnswerCard } from "./answer-card";
import { ask } from "./requests";
import { SchemaList } from "./schema-list";
import type { SqlEditor } from "./sql-editor";
import { writeQuestion } from "./view";

const RUN_KEYS = navigator.platform.startsWith("Mac") ? "⌘ Enter" : "Ctrl Enter";

export function QueryPage({ schema, run: onlyRun, nonce }: QueryPageData) {
  const { tables, examples, limits } = schema;
  const run = onlyRun ?? undefined;
  const [question, setQuestion] = useQuestion();
  const { query, view } = question;
  const [attempt, setAttempt] = useState(0);
  const outcome = useLoadable(query ? () => ask(query, run) : undefined, [query, attempt]);
  const { answer, mistake } = outcome.value ?? {};
  const [copied, copy] = useCopy();

  const library = useLoadable(() => import("./sql-editor"), []);
  const box = useRef<HTMLDivElement>(null);
  const [editor, setEditor] = useState<SqlEditor>();
  const runButton = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    if (!library.value || !box.current) return;
    const onRun = () => runButton.current?.click();
    const options = { parent: box.current, text: query, tables, nonce, onRun };
    const made = new library.value.SqlEditor(options);
    setEditor(made);
    return () => made.destroy();
  }, [library.value]);
  useLayoutEffect(() => {
    if (editor) editor.text = query;
  }, [query]);
  useEffect(() => {
    // After an edit, the place would be in other text.
    if (editor?.text === query) editor.markMistake(mistake);
  }, [editor, mistake]);

  function runQuery(): void {
    const typed = editor?.text ?? query;
    if (!typed.trim() || (outcome.busy && typed === query)) return;
    setQuestion({ query: typed, view });
    setAttempt(attempt + 1);
  }

  function showExample(text: string): void {
    if (editor) editor.text = text;
    setQuestion({ query: text, view: { kind: "table" } });
    runButton.current?.focus();
  }

  return (
    <div class="query-page">
      <div class="query-main">
        <section class="section-card" aria-label="Editor">
          {!library.value && <LoadingOrError on={library} />}
          <div ref={box} class="query-editor" />
          <ErrorNotice>{mistake ? asText(mistake.detail) : outcome.error}</ErrorNotice>
          {!fitsInAddress(question) && (
            <p class="notice">This query is too long for a link or a download.</p>
          )}
          <div class="query-actions">
            <button
              ref={runButton}
              type="button"
              class="button primary"
              aria-busy={outcome.busy}
              onClick={runQuery}
            >
              {outcome.busy ? <LoaderCircle size={14} class="spinning" /> : <Play size={14} />}
              Run
            </button>
            <kbd>{RUN_KEYS}</kbd>
            {query && (
              <>
                <select
                  aria-label="Examples"
                  value=""
                  onChange={({ currentTarget }) => showExample(currentTarget.value)}
                >
                  <option value="" disabled>
                    Examples
                  </option>
                  {examples.map((example) => (
                    <option key={example.title} value={example.query}>
                      {example.title}
                    </option>
                  ))}
                </select>
                <IconButton
                  icon={Link}
                  label="Copy link"
                  {...copied}
                  onClick={() => copy(currentAddress().href)}
                />
              </>
            )}
          </div>
        </section>
        <p class="visually-hidden" role="status">
          {outcome.busy ? "Running" : answer && `Rows: ${answer.rows.length}`}
        </p>
        {answer && (
          <AnswerCard
            query={query}
            answer={answer}
            view={view}
            run={run}
            downloadRows={limits.download_rows}
            onView={(view) => setQuestion({ query, view })}
          />
        )}
        {!query && <Examples examples={examples} onPick={showExample} />}
      </div>
      <aside class="section-card query-schema" aria-label="Tables">
        <header>
          <h2>Tables</h2>
          {run && (
            <a class="small-link" href={apiUrl("/api/v1/runs/{run}/tables.zip", { run })} download>
              All as Parquet
            </a>
          )}
        </header>
        <p class="definition">
          One DuckDB SELECT, of up to {limits.seconds} seconds.{" "}
          {run && (
            <>
              The tables hold only this run.{" "}
              <a href={pageUrl("sql", null, writeQuestion(question))}>Query all runs</a>
            </>
          )}
        </p>
        <SchemaList tables={tables} onInsert={(name) => editor?.insert(name)} />
      </aside>
    </div>
  );
}

interface ExampleProps {
  examples: TablesSchema["examples"];
  onPick(query: string): void;
}

function Examples({ examples, onPick }: ExampleProps) {
  return (
    <section class="section-card query-examples" aria-labelledby="examples">
      <header>
        <h2 id="examples">Start from an example</h2>
      </header>
      <ul>
        {examples.map(({ title, query }) => (
          <li key={title}>
            <button type="button" onClick={() => onPick(query)}>
              {title}
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
