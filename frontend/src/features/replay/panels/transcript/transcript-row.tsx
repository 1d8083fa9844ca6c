import { useComputed } from "@preact/signals";
import {
  Brain,
  Cog,
  CornerDownRight,
  Ellipsis,
  FoldVertical,
  Repeat,
  TriangleAlert,
  User,
} from "lucide-preact";
import { playerColor } from "../../../../scene/player-color";
import { Code } from "../../../../ui/content/code";
import { Chevron, LoadingOrError, TimeButton } from "../../../../ui/content/controls";
import { Prose } from "../../../../ui/content/prose";
import { keyOfNote, type ShownNote } from "../../../notes/shown-note";
import { playerName } from "../agents/player-label";
import { LinkButton } from "../link-button";
import { ReplayNote } from "../notes/replay-note";
import { TimedRow, type When } from "../timed-list/timed-list";
import type { AgentTranscript } from "./agent-transcript";
import { Images } from "./images";
import { describeFold, type Fold, isFold, type Row, tallyFold } from "./rows";
import { ToolDetail } from "./tool-detail";
import { ToolSummary } from "./tool-summary";
import "./transcript-row.css";
import type { EntryRow } from "../../../../api/schema";
import { showControlCharacters } from "../../../../ui/control-characters";

/** The entries that are neither a message nor a call. */
const MINOR_ENTRIES = {
  thinking: { Icon: Brain, name: "Thinking" },
  keep_going: { Icon: Repeat, name: "Keep going" },
  harness: { Icon: Cog, name: "Harness" },
  compaction: { Icon: FoldVertical, name: "Compaction" },
  error: { Icon: TriangleAlert, name: "Error" },
};

interface Props {
  transcript: AgentTranscript;
  row: Row;
  when: When;
  notes?: ShownNote[];
  /** Whether to say whose it is. */
  named: boolean;
}

export function TranscriptRow({ transcript, row, when, notes, named }: Props) {
  const open = useComputed(() => transcript.isOpen(row.id)).value;
  const { company, url } = transcript.hour.manifest;
  const agent = named && company?.find((other) => other.url === url);
  const { playback } = transcript.follower;
  // A subagent's rows stay under its call, so their place in the list does not say when they are.
  const isEarly = row.listedAt !== undefined && playback.listTime.value < row.t;
  return (
    <TimedRow
      class="entry"
      when={isEarly ? "future" : when}
      data-depth={row.depth}
      data-kind={row.kind}
      data-open={open}
      style={{
        "--agent": agent ? playerColor(playerName(agent)) : undefined,
        "--depth": row.depth,
      }}
    >
      <div class="entry-lead">
        <TimeButton t={row.t} onSeek={transcript.follower.seek} />
        {agent && (
          <span class="entry-agent" title={playerName(agent)}>
            {playerName(agent)}
          </span>
        )}
      </div>
      {isFold(row) ? (
        <FoldLine transcript={transcript} run={row} />
      ) : row.kind === "user" || row.kind === "assistant" ? (
        <Message transcript={transcript} entry={row} open={open} />
      ) : (
        <Line transcript={transcript} entry={row} open={open} />
      )}
      <LinkButton
        selection={transcript.selection}
        what="this entry"
        target={() => ({ t: row.t, page: url, entry: row.id })}
      />
      {notes && (
        <div class="row-notes">
          {notes.map((note, index) => (
            <ReplayNote
              key={keyOfNote(note, index)}
              playback={playback}
              selection={transcript.selection}
              note={note}
            />
          ))}
        </div>
      )}
    </TimedRow>
  );
}

function FoldLine({ transcript, run }: { transcript: AgentTranscript; run: Fold }) {
  const Icon = run.kind === "subagent" ? CornerDownRight : Ellipsis;
  const tally = tallyFold(run);
  return (
    <>
      <button
        type="button"
        class="row-line"
        aria-expanded={run.unfolded}
        onClick={() => transcript.toggleFold(run)}
      >
        <Icon class="entry-icon" size={14} />
        <span>{describeFold(run)}</span>
        <span class="entry-rule" />
        <Chevron />
      </button>
      {tally && <p class="fold-tally">{showControlCharacters(tally)}</p>}
    </>
  );
}

interface EntryProps {
  transcript: AgentTranscript;
  entry: EntryRow;
  open: boolean;
}

function Message({ transcript, entry, open }: EntryProps) {
  const hasMore = entry.cut || entry.images;
  const detail = open && hasMore ? transcript.detail(entry.id) : undefined;
  const whole = detail?.value;
  return (
    <div class="entry-message">
      <Tags entry={entry} />
      {entry.kind === "user" && (
        <p class="entry-speaker">
          <User size={12} /> User
        </p>
      )}
      <Prose text={whole?.text ?? entry.text} cut={entry.cut && !whole} />
      {detail && (whole ? <Images entry={whole} /> : <LoadingOrError on={detail} />)}
      {hasMore && (
        <button
          type="button"
          class="text-button"
          aria-expanded={open}
          onClick={() => transcript.toggle(entry.id)}
        >
          {open ? "Show less" : entry.cut ? "Show all" : "Show images"}
        </button>
      )}
    </div>
  );
}

/** An entry that takes one line until it is opened. */
function Line({ transcript, entry, open }: EntryProps) {
  const isCall = entry.kind === "tool";
  return (
    <>
      <button
        type="button"
        class="row-line"
        aria-expanded={open}
        onClick={() => transcript.toggle(entry.id)}
      >
        <Tags entry={entry} />
        {isCall ? (
          <ToolSummary
            playback={transcript.follower.playback}
            hour={transcript.hour}
            call={entry}
            effect={transcript.effects.value.get(entry.id)?.text}
          />
        ) : (
          <MinorSummary entry={entry} />
        )}
        <Chevron />
      </button>
      {open && <Detail transcript={transcript} id={entry.id} />}
    </>
  );
}

/** Tags a subagent's entry that is not nested under its call, and a rewound entry. */
function Tags({ entry }: { entry: EntryRow & Row }) {
  return (
    <>
      {entry.subagent && !entry.depth && <span class="chip">Subagent</span>}
      {entry.rewound && (
        <span class="chip" title="The conversation was later taken back to before this.">
          Rewound
        </span>
      )}
    </>
  );
}

function MinorSummary({ entry }: { entry: EntryRow }) {
  const { Icon, name } = MINOR_ENTRIES[entry.kind as keyof typeof MINOR_ENTRIES];
  // Programs wrap what they inject in tags, which would fill the line.
  const excerpt = entry.text.slice(0, 200).replace(/<\/?[\w -]+>/g, " ");
  return (
    <>
      <Icon class="entry-icon" size={14} />
      <span class="entry-name">{name}</span>
      <span class="entry-summary">
        {showControlCharacters([...new Set([entry.label, excerpt])].filter(Boolean).join(" · "))}
      </span>
    </>
  );
}

function Detail({ transcript, id }: { transcript: AgentTranscript; id: number }) {
  const detail = transcript.detail(id);
  const entry = detail.value;
  return (
    <div class="row-detail entry-detail">
      {!entry ? (
        <LoadingOrError on={detail} />
      ) : entry.kind === "tool" ? (
        <ToolDetail transcript={transcript} call={entry} />
      ) : !entry.text ? (
        <p class="entry-note">The transcript holds no text for this.</p>
      ) : entry.kind === "thinking" || entry.kind === "compaction" ? (
        <Prose text={entry.text} />
      ) : (
        <Code text={entry.text} label="Text" />
      )}
      {entry && <Images entry={entry} />}
    </div>
  );
}
