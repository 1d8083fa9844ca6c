import { useMemo, useState } from "preact/hooks";
import { Code } from "../../content/code";
import { Choice, CopyButton } from "../../content/controls";
import { Diff } from "../../content/diff";
import { Json, parseJson } from "../../content/json";
import { type Language, languageOf } from "../../content/languages";
import type { EntryDetail, FileEdit } from "../../playback/types";
import { openEdit } from "../workspace/open-edit";
import type { Reader } from "./reader";
import { Section, type SectionProps } from "./section";
import { WorldEffect } from "./world-effect";

const VIEWS = ["Formatted", "Raw"] as const;
const VERBS = { write: "Wrote", append: "Added to", replace: "Edited", delete: "Deleted" };

/** A tool call in full: what it changed, what was asked and what came back. */
export function ToolDetail({ reader, call }: { reader: Reader; call: EntryDetail }) {
  const { input, changes = [] } = call;
  return (
    <>
      <WorldEffect reader={reader} id={call.id} />
      {changes.map((change, index) => (
        <Change key={index} reader={reader} call={call} change={change} />
      ))}
      {/* The diffs say the same as the call that made them, and say it better. */}
      <Call input={input} folded={changes.length > 0 && !commandOf(input)} />
      <Result call={call} />
    </>
  );
}

interface ChangeProps {
  reader: Reader;
  call: EntryDetail;
  change: FileEdit;
}

function Change({ reader, call, change }: ChangeProps) {
  const { action, original = "", content = "", replacements = [] } = change;
  const path = change.moved_to ?? change.path;
  const inWorkspace =
    reader.isOwn && reader.hour.overview.value?.files.some((file) => file.path === path);
  const verb = change.creates ? "Created" : VERBS[action];
  const openFile = () =>
    openEdit({ player: reader.follower.player, selection: reader.selection }, call, path);
  return (
    <Section
      title={verb}
      path={change.moved_to ? `${change.path} → ${path}` : path}
      tools={
        inWorkspace && (
          <button type="button" class="text-button" onClick={openFile}>
            Open file
          </button>
        )
      }
    >
      {action === "write" && <Diff before={original} after={content} numbered />}
      {action === "append" && <Diff before="" after={content} />}
      {action === "delete" && original && <Diff before={original} after="" numbered />}
      {replacements.map(([before, after, everywhere], index) => (
        <div key={index} class="tool-replacement">
          {everywhere && <p class="entry-note">Wherever it occurs:</p>}
          <Diff before={before} after={after} />
        </div>
      ))}
    </Section>
  );
}

function Call({ input, folded }: { input: unknown; folded: boolean }) {
  const command = useMemo(() => commandOf(input), [input]);
  const raw = useMemo(
    () => (typeof input === "string" ? input : JSON.stringify(input ?? null, null, 2)),
    [input],
  );
  if (typeof input !== "object" || input === null) {
    const language = raw.startsWith("*** Begin Patch") ? "diff" : undefined;
    return <Payload title="Call" raw={raw} language={language} folded={folded} />;
  }
  return (
    <Payload title="Call" raw={raw} language="json" copied={command?.script} folded={folded}>
      {command && <Code text={command.script} language="bash" label="Command" />}
      {(!command || Object.keys(command.others).length > 0) && (
        <Json value={command?.others ?? input} label="Arguments" />
      )}
    </Payload>
  );
}

/** The script that a shell tool was given, apart from its other arguments. */
function commandOf(input: unknown): { script: string; others: object } | undefined {
  const fields = Object(input);
  const name = ["command", "cmd"].find((name) => typeof fields[name] === "string");
  if (!name) return undefined;
  const { [name]: script, ...others } = fields;
  return { script, others };
}

function Result({ call }: { call: EntryDetail }) {
  const { result, failed, input } = call;
  const json = useMemo(() => parseJson(result ?? ""), [result]);
  const title = failed ? "Error" : "Result";
  if (!result) {
    const why = result === "" ? "The call returned no text." : "The call never returned.";
    return (
      <Section title={title} failed={failed}>
        {!call.images && <p class="entry-note">{why}</p>}
      </Section>
    );
  }
  const { file_path, path } = Object(input);
  const isFileContent = !failed && /^read/i.test(call.label ?? "");
  const language = json
    ? "json"
    : isFileContent
      ? languageOf(String(file_path ?? path))
      : undefined;
  return (
    <Payload title={title} raw={result} language={language} failed={failed}>
      {json && <Json value={json} label={title} />}
    </Payload>
  );
}

interface PayloadProps extends Omit<SectionProps, "tools"> {
  raw: string;
  language?: Language;
  /** What Copy takes from the formatted view, if not the raw text. */
  copied?: string;
}

/** Exact text to read and copy. Children are a friendlier view of it, which is shown first. */
function Payload({ raw, language, copied = raw, children, ...section }: PayloadProps) {
  const [view, setView] = useState<(typeof VIEWS)[number]>("Formatted");
  const formatted = children && view === "Formatted";
  const tools = (
    <>
      {children && <Choice options={VIEWS} chosen={view} onChoose={setView} />}
      <CopyButton
        text={formatted ? copied : raw}
        label={`Copy the ${section.title.toLowerCase()}`}
      />
    </>
  );
  return (
    <Section {...section} tools={tools}>
      {formatted ? children : <Code text={raw} language={language} label={section.title} />}
    </Section>
  );
}
