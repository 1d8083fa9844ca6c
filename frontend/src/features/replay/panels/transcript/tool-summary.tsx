import { computed } from "@preact/signals";
import {
  Bot,
  FilePen,
  FileText,
  Globe,
  Image,
  ListChecks,
  type LucideIcon,
  Search,
  SquareTerminal,
  Wrench,
} from "lucide-preact";
import { useMemo } from "preact/hooks";
import type { EntryRow } from "../../../../api/schema";
import type { Hour } from "../../../../playback/hour";
import type { Playback } from "../../../../playback/playback";
import { Path } from "../../../../ui/content/controls";
import { showControlCharacters } from "../../../../ui/control-characters";
import { formatCount, formatDuration } from "../../../../ui/format";

const BARE_PATH = /^[^\s/]*\/\S*$/;
/** A call that took fewer seconds than this shows no duration. */
const INSTANT = 0.1;
/** A longer command is hidden, with its tool's name, when its effect can be shown instead. */
const SHORT_COMMAND = 32;

/** Each program has its own names for the same tools. The first match wins. */
const ICONS: [RegExp, LucideIcon][] = [
  [/bash|shell|exec|stdin/i, SquareTerminal],
  [/todo|plan|task./i, ListChecks],
  [/edit|write|patch|replace/i, FilePen],
  [/web|fetch|url/i, Globe],
  [/grep|glob|search/i, Search],
  [/read|view/i, FileText],
  [/agent|task/i, Bot],
];

interface Props {
  playback: Playback;
  hour: Hour;
  call: EntryRow;
  /** What it did in the world. */
  effect: string | undefined;
}

export function ToolSummary({ playback, hour, call, effect }: Props) {
  const { t, end = Infinity, label = "Tool", edits = [] } = call;
  // A call's end changes when its result arrives in a live hour.
  const running = useMemo(
    () =>
      computed(() => {
        if (end === Infinity) return hour.live.value?.followed === true;
        return t <= playback.time.value && playback.time.value < end;
      }),
    [hour, t, end],
  ).value;
  const Icon = ICONS.find(([names]) => names.test(label))?.[1] ?? Wrench;
  // A call without arguments is summed up by its name, which is shown already.
  const text = call.text === label ? "" : showControlCharacters(call.text);
  const effectAlone = effect !== undefined && call.text.length > SHORT_COMMAND;
  const added = edits.reduce((sum, edit) => sum + edit.added, 0);
  const removed = edits.reduce((sum, edit) => sum + edit.removed, 0);

  return (
    <>
      <Icon class="entry-icon" size={14} />
      <span class={effectAlone ? "visually-hidden" : "entry-name"}>
        {showControlCharacters(label)}
      </span>
      {!effect && BARE_PATH.test(call.text) ? (
        <Path path={call.text} />
      ) : (
        <span class="entry-summary" title={effect ? `${effect}\n${text}` : text}>
          {effect && <span class="entry-effect">{effect}</span>}
          {!effectAlone && text}
        </span>
      )}
      {call.images ? (
        <Image
          class="entry-icon"
          size={12}
          role="img"
          aria-label={formatCount(call.images, "image")}
        />
      ) : null}
      {added > 0 && <span class="entry-figure added">+{added}</span>}
      {removed > 0 && <span class="entry-figure removed">−{removed}</span>}
      {call.end === undefined && !running ? (
        <span class="entry-figure">{call.withheld ? "result withheld" : "no result"}</span>
      ) : running ? (
        <span class="entry-figure running">running</span>
      ) : (
        <>
          {call.failed && <span class="entry-figure failed">failed</span>}
          {end - t >= INSTANT && <span class="entry-figure">{formatDuration(end - t)}</span>}
        </>
      )}
    </>
  );
}
