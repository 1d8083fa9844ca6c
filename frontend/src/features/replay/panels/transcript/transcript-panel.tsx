import { MessageSquareOff } from "lucide-preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import type { Manifest } from "../../../../api/schema";
import type { Hour } from "../../../../playback/hour";
import { Loading } from "../../../../ui/content/controls";
import { Pointing } from "../pointing/pointing";
import type { PanelProps } from "../selection";
import { TimedList } from "../timed-list/timed-list";
import { EntryHit } from "./entry-hit";
import { type Line, Reading } from "./reading";
import { rowKey } from "./rows";
import { TranscriptRow } from "./transcript-row";

const ALONE: readonly Hour[] = [];

interface Props extends PanelProps {
  /** Other agents' hours on the same recording, to interleave with the player's. */
  companions?: readonly Hour[];
}

export function TranscriptPanel({ player, selection, companions = ALONE }: Props) {
  const reading = useMemo(
    () => new Reading(player, selection, companions),
    [player, selection, companions],
  );
  useLayoutEffect(() => reading.markOpenCalls(), [reading]);

  const hours = reading.readers.map(({ hour }) => hour);
  if (!hours.some(({ manifest }) => manifest.transcript?.entries)) {
    const [title, why] = whyEmpty(hours[0].manifest);
    return (
      <div class="empty">
        <MessageSquareOff />
        <strong>{title}</strong>
        <p>{why}</p>
      </div>
    );
  }
  if (reading.lines.value.length > 0) return <Transcript reading={reading} />;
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

function Transcript({ reading }: { reading: Reading }) {
  return (
    <TimedList
      follower={reading.follower}
      label="Transcript entries"
      rows={reading.lines.value}
      current={reading.current.value}
      nameOf={({ row, reader }) => reader.nameOf(row.id)}
      indexOf={reading.indexOf}
      keyOf={lineKey}
      heightOf={guessHeight}
    >
      {({ row, reader }, when) => (
        <Pointing hour={reader.hour} selection={reader.selection}>
          <EntryHit reader={reader} id={row.id}>
            <TranscriptRow
              reader={reader}
              row={row}
              when={when}
              named={reading.readers.length > 1}
            />
          </EntryHit>
        </Pointing>
      )}
    </TimedList>
  );
}

function lineKey({ row, reader }: Line): string {
  return `${rowKey(row)} ${reader.hour.manifest.agent.name}`;
}

function guessHeight({ row }: Line): number {
  const isMessage = row.kind === "assistant" || row.kind === "user";
  return 28 + (isMessage ? 20 * Math.floor(row.text.length / 55) : 0);
}
