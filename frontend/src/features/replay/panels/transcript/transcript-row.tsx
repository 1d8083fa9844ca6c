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
import { Chevron, Pending, TimeButton } from "../../../../ui/content/controls";
import { Prose } from "../../../../ui/content/prose";
import { islandName } from "../agents/speaker";
import { LinkButton } from "../link-button";
import { TimedRow, type When } from "../timed-list/timed-list";
import { Images } from "./images";
import type { Reader } from "./reader";
import { describeFold, type Fold, isFold, type Row } from "./rows";
import { ToolDetail } from "./tool-detail";
import { ToolSummary } from "./tool-summary";
import "./transcript-row.css";
import type { EntryRow } from "../../../../api/schema";
import { reveal } from "../../../../ui/reveal";

/** The entries that are neither a message nor a call. */
const ASIDES = {
  thinking: { Icon: Brain, name: "Thinking" },
  keep_going: { Icon: Repeat, name: "Keep going" },
  harness: { Icon: Cog, name: "Harness" },
  compaction: { Icon: FoldVertical, name: "Compaction" },
  error: { Icon: TriangleAlert, name: "Error" },
};

interface Props {
  reader: Reader;
  row: Row;
  when: When;
  /** Whether to say whose it is. */
  named: boolean;
}

export function TranscriptRow({ reader, row, when, named }: Props) {
  const open = useComputed(() => reader.isOpen(row.id)).value;
  const { company, url } = reader.hour.manifest;
  const agent = named && company?.find((other) => other.url === url);
  const { listTime } = reader.follower.player;
  // A subagent's rows stay under its call, so their place in the list does not say when they are.
  const isEarly = row.listedAt !== undefined && listTime.value < row.t;
  return (
    <TimedRow
      class="entry"
      when={isEarly ? "future" : when}
      data-depth={row.depth}
      data-kind={row.kind}
      data-open={open}
      style={{
        "--agent": agent ? playerColor(islandName(agent)) : undefined,
        "--depth": row.depth,
      }}
    >
      <div class="entry-lead">
        <TimeButton t={row.t} onSeek={reader.follower.seek} />
        {agent && (
          <span class="entry-agent" title={islandName(agent)}>
            {islandName(agent)}
          </span>
        )}
      </div>
      {isFold(row) ? (
        <RunLine reader={reader} run={row} />
      ) : row.kind === "user" || row.kind === "assistant" ? (
        <Message reader={reader} entry={row} open={open} />
      ) : (
        <Line reader={reader} entry={row} open={open} />
      )}
      <LinkButton
        selection={reader.selection}
        what="this entry"
        target={() => ({ t: row.t, page: url, entry: row.id })}
      />
    </TimedRow>
  );
}

function RunLine({ reader, run }: { reader: Reader; run: Fold }) {
  const Icon = run.kind === "subagent" ? CornerDownRight : Ellipsis;
  return (
    <button
      type="button"
      class="row-line"
      aria-expanded={run.unfolded}
      onClick={() => reader.toggleRun(run)}
    >
      <Icon class="entry-icon" size={14} />
      <span>{describeFold(run)}</span>
      <span class="entry-rule" />
      <Chevron />
    </button>
  );
}

interface EntryProps {
  reader: Reader;
  entry: EntryRow;
  open: boolean;
}

function Message({ reader, entry, open }: EntryProps) {
  const hasMore = entry.cut || entry.images;
  const detail = open && hasMore ? reader.detail(entry.id) : undefined;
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
      {detail && (whole ? <Images entry={whole} /> : <Pending on={detail} />)}
      {hasMore && (
        <button
          type="button"
          class="text-button"
          aria-expanded={open}
          onClick={() => reader.toggle(entry.id)}
        >
          {open ? "Show less" : entry.cut ? "Show all" : "Show images"}
        </button>
      )}
    </div>
  );
}

/** An entry that takes one line until it is opened. */
function Line({ reader, entry, open }: EntryProps) {
  const isCall = entry.kind === "tool";
  return (
    <>
      <button
        type="button"
        class="row-line"
        aria-expanded={open}
        onClick={() => reader.toggle(entry.id)}
      >
        <Tags entry={entry} />
        {isCall ? (
          <ToolSummary
            player={reader.follower.player}
            call={entry}
            effect={reader.effects.value.get(entry.id)?.text}
          />
        ) : (
          <AsideSummary entry={entry} />
        )}
        <Chevron />
      </button>
      {open && <Detail reader={reader} id={entry.id} />}
    </>
  );
}

/** Says that an entry is not part of the agent's own live conversation, unless its place does. */
function Tags({ entry }: { entry: EntryRow & Row }) {
  return (
    <>
      {entry.subagent && !entry.depth && <span class="entry-tag">Subagent</span>}
      {entry.rewound && (
        <span class="entry-tag" title="The conversation was later taken back to before this.">
          Rewound
        </span>
      )}
    </>
  );
}

function AsideSummary({ entry }: { entry: EntryRow }) {
  const { Icon, name } = ASIDES[entry.kind as keyof typeof ASIDES];
  // Programs wrap what they inject in tags, which would fill the line.
  const gist = entry.text.slice(0, 200).replace(/<\/?[\w -]+>/g, " ");
  return (
    <>
      <Icon class="entry-icon" size={14} />
      <span class="entry-name">{name}</span>
      <span class="entry-summary">
        {reveal([...new Set([entry.label, gist])].filter(Boolean).join(" · "))}
      </span>
    </>
  );
}

function Detail({ reader, id }: { reader: Reader; id: number }) {
  const detail = reader.detail(id);
  const entry = detail.value;
  return (
    <div class="row-detail entry-detail">
      {!entry ? (
        <Pending on={detail} />
      ) : entry.kind === "tool" ? (
        <ToolDetail reader={reader} call={entry} />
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
