import { MessageSquareOff } from "lucide-preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import type { Manifest } from "../../../../api/schema";
import type { Hour } from "../../../../playback/hour";
import { Loading } from "../../../../ui/content/controls";
import { notesByLine } from "../notes/notes-by-line";
import { SceneReferences } from "../references/scene-references";
import type { PanelProps } from "../selection";
import { TimedList } from "../timed-list/timed-list";
import { EntryHit } from "./entry-hit";
import { type Line, MergedTranscript } from "./merged-transcript";
import { rowKey } from "./rows";
import { TranscriptRow } from "./transcript-row";

const NO_OTHER_HOURS: readonly Hour[] = [];

interface Props extends PanelProps {
  /** Other agents' hours on the same recording, to interleave with this one. */
  otherHours?: readonly Hour[];
}

export function TranscriptPanel({ playback, selection, otherHours = NO_OTHER_HOURS }: Props) {
  const merged = useMemo(
    () => new MergedTranscript(playback, selection, otherHours),
    [playback, selection, otherHours],
  );
  useLayoutEffect(() => merged.outlineOpenCalls(), [merged]);

  const hours = merged.transcripts.map(({ hour }) => hour);
  const hasLines = merged.lines.value.length > 0;
  if (!hasLines && !hours.some(({ manifest }) => manifest.transcript?.entries)) {
    const [title, why] = whyEmpty(hours[0].manifest);
    return (
      <div class="empty">
        <MessageSquareOff />
        <strong>{title}</strong>
        <p>{why}</p>
      </div>
    );
  }
  if (hasLines) return <Transcript merged={merged} />;
  const error = hours[0].error.value;
  return error ? <p class="empty">The transcript could not be loaded. {error}</p> : <Loading />;
}

function whyEmpty({ start, transcript }: Manifest): [title: string, why: string] {
  if (start !== undefined) {
    return [
      "No entry begins in this clip",
      "A tool call that began earlier may be running. A clip does not share it.",
    ];
  }
  return [
    transcript ? "This hour’s transcript is empty" : "This hour has no transcript",
    "What the agent said and the tools it called would be listed here.",
  ];
}

function Transcript({ merged }: { merged: MergedTranscript }) {
  const all = merged.transcripts[0].selection.notes.items.value;
  const notes = useMemo(() => notesByLine(merged, all), [all, merged.lines.value]);
  return (
    <TimedList
      follower={merged.follower}
      label="Transcript entries"
      rows={merged.lines.value}
      current={merged.current.value}
      nameOf={({ row, transcript }) => transcript.nameOf(row.id)}
      indexOf={merged.indexOf}
      keyOf={lineKey}
      heightOf={guessHeight}
    >
      {(line, when) => (
        <SceneReferences hour={line.transcript.hour} selection={line.transcript.selection}>
          <EntryHit transcript={line.transcript} id={line.row.id}>
            <TranscriptRow
              transcript={line.transcript}
              row={line.row}
              notes={notes.get(line)}
              when={when}
              named={merged.transcripts.length > 1}
            />
          </EntryHit>
        </SceneReferences>
      )}
    </TimedList>
  );
}

function lineKey({ row, transcript }: Line): string {
  return `${rowKey(row)} ${transcript.hour.manifest.agent.name}`;
}

function guessHeight({ row }: Line): number {
  const isMessage = row.kind === "assistant" || row.kind === "user";
  return 28 + (isMessage ? 20 * Math.floor(row.text.length / 55) : 0);
}
