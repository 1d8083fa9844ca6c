import "./organize-page.css";
import { useEffect, useRef, useState } from "preact/hooks";
import { fetchJson } from "../../api/http";
import type { AgentRows, HourRow, RunContents } from "../../api/schema";
import { pageUrl } from "../../api/urls";
import { formatCount, formatDuration } from "../../ui/format";
import { type Chosen, nameOf } from "./contents";
import { type Change, DeleteQuestion, MoveQuestion } from "./questions";

const QUESTIONS = { Move: MoveQuestion, Delete: DeleteQuestion };

type Asked = Chosen & { action: keyof typeof QUESTIONS };
type Ask = (asked: Asked) => void;

export function OrganizePage(initial: RunContents) {
  const [contents, setContents] = useState(initial);
  const [asked, setAsked] = useState<Asked>();
  const [change, setChange] = useState<Change>();
  const Question = asked && QUESTIONS[asked.action];

  // The button that had the focus has gone with its row.
  const status = useRef<HTMLParagraphElement>(null);
  useEffect(() => {
    if (!asked) status.current?.focus();
  }, [asked]);

  async function show(made: Change): Promise<void> {
    if (made.leaveFor) return location.assign(made.leaveFor);
    setChange(made);
    setContents(await fetchJson<RunContents>(pageUrl("organize_contents", null, location.search)));
  }

  function ask(next: Asked): void {
    setChange(undefined);
    setAsked(next);
  }

  return (
    <div class="organize-page">
      <header class="page-heading">
        <h1>Move or delete hours</h1>
        <a class="button" href={contents.run.url}>
          Back to the run
        </a>
      </header>
      {change && (
        <p ref={status} class="organize-status" role="status" tabIndex={-1}>
          {change.text}
          {change.link && <a href={change.link.url}>{change.link.label}</a>}
        </p>
      )}
      {contents.agents.map((agent) => (
        <AgentHours key={agent.name} agent={agent} ask={ask} />
      ))}
      {contents.agents.length === 0 && <p class="empty">This run has no hours.</p>}
      {Question && (
        <Question
          chosen={asked}
          contents={contents}
          onChange={show}
          onClose={() => setAsked(undefined)}
        />
      )}
    </div>
  );
}

function AgentHours({ agent, ask }: { agent: AgentRows; ask: Ask }) {
  return (
    <section class="sheet" aria-label={agent.label}>
      <header>
        <h2>
          <a href={agent.url}>{agent.label}</a>
        </h2>
        <span class="facts">{formatCount(agent.hours.length, "hour")}</span>
        <Actions chosen={{ agent }} ask={ask} />
      </header>
      <ul>
        {agent.hours.map((hour) => (
          <li key={hour.number}>
            <a href={hour.url}>Hour {hour.number}</a>
            <span class="facts">{factsOf(hour)}</span>
            <Actions chosen={{ agent, hour }} ask={ask} />
          </li>
        ))}
      </ul>
    </section>
  );
}

function Actions({ chosen, ask }: { chosen: Chosen; ask: Ask }) {
  return (
    <div class="organize-actions">
      {(["Move", "Delete"] as const).map((action) => (
        <button
          key={action}
          type="button"
          class="button"
          onClick={() => ask({ ...chosen, action })}
        >
          {action}
          {!chosen.hour && " agent"}
          <span class="visually-hidden"> {nameOf(chosen)}</span>
        </button>
      ))}
    </div>
  );
}

/** Enough to tell a misplaced hour from its neighbours. */
function factsOf({ began, duration, parts, clips }: HourRow): string {
  const date = new Date(began).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const length = formatDuration(duration).replaceAll(" ", "\u00a0");
  const facts = [began && date, length, parts.join(", ")];
  return [...facts, clips && formatCount(clips, "clip")].filter(Boolean).join(" · ");
}
