import "./hit-list.css";
import {
  Brain,
  Cog,
  CornerDownRight,
  FileText,
  MessageCircle,
  MessageSquareText,
  SquareTerminal,
  StickyNote,
  Zap,
} from "lucide-preact";
import { type ComponentChildren, Fragment } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { nextPage } from "../../api/client";
import type { Hit, Hits } from "../../api/schema";
import { isPlainClick } from "../../ui/clicks";
import { showControlCharacters } from "../../ui/control-characters";
import { formatClock } from "../../ui/format";
import type { Scope } from "./search-query";

const ICONS = {
  message: MessageSquareText,
  thinking: Brain,
  call: SquareTerminal,
  result: CornerDownRight,
  chat: MessageCircle,
  file: FileText,
  harness: Cog,
  event: Zap,
  note: StickyNote,
};

const ENTRY_NAMES: Record<string, string> = {
  user: "User",
  assistant: "Message",
  thinking: "Thinking",
  keep_going: "Keep going",
  harness: "Harness",
  compaction: "Compaction",
  error: "Error",
};

interface Props {
  first: Hits;
  /** Stays the same while `first` is only loaded again, as it is for a live run. */
  question: object;
  scope: Scope;
  /** The index of the hit that the user has come back from. */
  focused?: number;
  /** Returns whether it opened the hit without a page load. */
  onOpen(url: string, place: number): boolean;
}

/** The list once it has more than its first page. */
interface Longer extends Pick<Hits, "items" | "next"> {
  question: object;
  lastPage: { url: string; start: number };
}

export function HitList({ first, question, scope, focused, onOpen }: Props) {
  const [stored, setLonger] = useState<Longer>();
  const [failedPage, setFailedPage] = useState("");
  const longer = stored?.question === question ? stored : undefined;
  const { items, next } = longer ?? first;

  const list = useRef<HTMLElement>(null);
  useEffect(() => {
    list.current?.querySelectorAll<HTMLElement>(".hit")[focused ?? -1]?.focus();
  }, []);

  async function showPage(url: string, start: number): Promise<void> {
    const page = await nextPage<Hit>(url).catch(() => undefined);
    setFailedPage(page ? "" : url);
    if (!page) return;
    const all = [...items.slice(0, start), ...page.items];
    setLonger({ question, items: all, next: page.next, lastPage: { url, start } });
  }

  // Hits are in time order, so a live run's new ones are on the last page.
  useEffect(() => {
    if (longer && !next) void showPage(longer.lastPage.url, longer.lastPage.start);
  }, [first]);

  function onClick(event: MouseEvent, url: string, place: number): void {
    if (isPlainClick(event) && onOpen(url, place)) event.preventDefault();
  }

  const startsHour = (hit: Hit, before?: Hit) =>
    hit.run !== before?.run || hit.hour !== before.hour;
  return (
    <section ref={list} class="hit-list" aria-label="Hits">
      {items.map((hit, index) => (
        <Fragment key={index}>
          {startsHour(hit, items[index - 1]) && (
            <h2>
              Hour {hit.hour} {!scope.run && <span class="hit-run">{hit.run}</span>}
            </h2>
          )}
          <a
            class="hit"
            href={hit.url}
            data-kind={hit.kind}
            onClick={(e) => onClick(e, hit.url, index)}
          >
            <HitContent hit={hit} withAgent={!scope.agent} />
          </a>
        </Fragment>
      ))}
      {next && (
        <button type="button" class="button" onClick={() => showPage(next, items.length)}>
          {failedPage === next ? "That failed. Try again" : "Show more"}
        </button>
      )}
    </section>
  );
}

function HitContent({ hit, withAgent }: { hit: Hit; withAgent: boolean }) {
  const Icon = ICONS[hit.kind];
  const characters = [...hit.snippet];
  const cuts = [0, ...hit.highlights.flat(), characters.length];
  const pieces = cuts
    .slice(1)
    .map((end, index) => showControlCharacters(characters.slice(cuts[index], end).join("")));
  return (
    <>
      <time title={hit.timed ? undefined : "Only the hour is known"}>
        {hit.timed ? formatClock(hit.t) : "–"}
      </time>
      <span class="hit-source">
        <Icon size={13} />
        <span>
          {sourceOf(hit)}
          {hit.subagent && ", in a subagent"}
        </span>
        {withAgent && hit.kind !== "chat" && <small>{hit.agent_title}</small>}
      </span>
      <span class="hit-text">
        {pieces.map((piece, index) => (index % 2 ? <mark key={index}>{piece}</mark> : piece))}
      </span>
    </>
  );
}

function sourceOf({ kind, label, line }: Hit): ComponentChildren {
  const name = <bdi>{showControlCharacters(label)}</bdi>;
  if (kind === "file") return [name, `:${line}`];
  if (kind === "chat") return [name, " in chat"];
  if (kind === "event") return label ? ["Event, by ", name] : "Event";
  if (kind === "note") return ["Note, by ", name];
  if (kind === "call" || kind === "result") return [name, ` ${kind}`];
  return ENTRY_NAMES[label];
}
