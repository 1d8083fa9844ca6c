import { useComputed } from "@preact/signals";
import { useMemo, useState } from "preact/hooks";
import type { EntryDetail, FileEdit } from "../../../../api/schema";
import { Code } from "../../../../ui/content/code";
import { Choice, CopyButton } from "../../../../ui/content/controls";
import { Diff } from "../../../../ui/content/diff";
import { type JsonBranch, parseJson } from "../../../../ui/content/exact-json";
import { Json, useMatchingField } from "../../../../ui/content/json";
import { type Language, languageOf } from "../../../../ui/content/languages";
import { useMatches } from "../../../../ui/content/match";
import { openEdit } from "../workspace/open-edit";
import type { AgentTranscript } from "./agent-transcript";
import { Section, type SectionProps } from "./section";
import { WorldEffect } from "./world-effect";

const VIEWS = ["Formatted", "Raw"] as const;
const VERBS = { write: "Wrote", append: "Added to", replace: "Edited", delete: "Deleted" };

/** A tool call in full: what it changed, what was asked and what came back. */
export function ToolDetail({
  transcript,
  call,
}: {
  transcript: AgentTranscript;
  call: EntryDetail;
}) {
  const { changes = [] } = call;
  const isLive = useComputed(() => transcript.hour.live.value?.followed === true).value;
  return (
    <>
      <WorldEffect transcript={transcript} id={call.id} />
      {changes.map((change, index) => (
        <Change key={index} transcript={transcript} call={call} change={change} />
      ))}
      {/* The arguments start folded when diffs already show them. */}
      <Call raw={call.input_text ?? ""} hasDiffs={changes.length > 0} />
      <Result call={call} isLive={isLive} />
    </>
  );
}

interface ChangeProps {
  transcript: AgentTranscript;
  call: EntryDetail;
  change: FileEdit;
}

function Change({ transcript, call, change }: ChangeProps) {
  const { action, original = "", content = "", replacements = [] } = change;
  const path = change.moved_to ?? change.path;
  const inWorkspace =
    transcript.isOwn && transcript.hour.overview.value?.files.some((file) => file.path === path);
  const verb = change.creates ? "Created" : VERBS[action];
  const openFile = () =>
    openEdit(
      { playback: transcript.follower.playback, selection: transcript.selection },
      call,
      path,
    );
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

function Call({ raw, hasDiffs }: { raw: string; hasDiffs: boolean }) {
  const { script, others } = useMemo(() => partsOf(parseJson(raw)), [raw]);
  const showsHit = [useMatches(script ?? "").length > 0, useMatchingField(others) >= 0].includes(
    true,
  );
  const folded = hasDiffs && script === undefined;
  if (!others) {
    const language = raw.startsWith("*** Begin Patch") ? "diff" : undefined;
    return <Payload title="Call" raw={raw} language={language} folded={folded} />;
  }
  return (
    <Payload title="Call" language="json" copied={script} {...{ raw, folded, showsHit }}>
      {script !== undefined && <Code text={script} language="bash" label="Command" />}
      {(script === undefined || others.fields.length > 0) && (
        <Json value={others} label="Arguments" />
      )}
    </Payload>
  );
}

/** The script that a shell tool was given, apart from its other arguments. */
function partsOf(input: JsonBranch | undefined): { script?: string; others?: JsonBranch } {
  const command = input?.fields.find(
    ([name, value]) => ["command", "cmd"].includes(name) && typeof value === "string",
  );
  if (!input || !command) return { others: input };
  const fields = input.fields.filter((field) => field !== command);
  return { script: String(command[1]), others: { ...input, fields } };
}

function Result({ call, isLive }: { call: EntryDetail; isLive: boolean }) {
  const { result, failed, input } = call;
  const json = useMemo(() => parseJson(result ?? ""), [result]);
  const showsHit = useMatchingField(json) >= 0;
  const title = failed ? "Error" : "Result";
  if (!result) {
    const unanswered = isLive ? "The call is still running." : "The call never returned.";
    const why = result === "" ? "The call returned no text." : unanswered;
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
    <Payload title={title} raw={result} {...{ language, failed, showsHit }}>
      {json && <Json value={json} label={title} />}
    </Payload>
  );
}

interface PayloadProps extends Omit<SectionProps, "tools"> {
  raw: string;
  language?: Language;
  /** What Copy takes from the formatted view, if not the raw text. */
  copied?: string;
  /** Whether the formatted view shows the words that a search found. */
  showsHit?: boolean;
}

/** Exact text to read and copy. Children are a friendlier view of it, which is shown first. */
function Payload(props: PayloadProps) {
  const { raw, language, copied = raw, showsHit, folded, children, ...section } = props;
  const hasHit = useMatches(raw).length > 0;
  const [chosen, setView] = useState<(typeof VIEWS)[number]>();
  const view = chosen ?? (hasHit && !showsHit ? "Raw" : "Formatted");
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
    <Section {...section} folded={folded && !hasHit && !showsHit} tools={tools}>
      {formatted ? children : <Code text={raw} language={language} label={section.title} />}
    </Section>
  );
}
