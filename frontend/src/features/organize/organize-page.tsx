import "./organize-page.css";
import { useEffect, useRef, useState } from "preact/hooks";
import { api } from "../../api/client";
import type { AgentRows, HourRow, RunContents } from "../../api/schema";
import { formatCount, formatDuration } from "../../ui/format";
import { type Chosen, nameOf } from "./contents";
import { type Change, DeleteDialog, MoveDialog } from "./dialogs";

const DIALOGS = { Move: MoveDialog, Delete: DeleteDialog };

type OpenDialog = Chosen & { action: keyof typeof DIALOGS };
type Open = (opened: OpenDialog) => void;

export function OrganizePage(initial: RunContents) {
  const [contents, setContents] = useState(initial);
  const [opened, setOpened] = useState<OpenDialog>();
  const [change, setChange] = useState<Change>();
  const Dialog = opened && DIALOGS[opened.action];

  // The focused button was removed with its row, so the status takes the focus.
  const status = useRef<HTMLParagraphElement>(null);
  useEffect(() => {
    if (!opened) status.current?.focus();
  }, [opened]);

  async function show(made: Change): Promise<void> {
    if (made.leaveFor) return location.assign(made.leaveFor);
    setChange(made);
    const params = { path: { run: contents.run.name } };
    setContents(await api("get", "/api/v1/runs/{run}/contents", { params }));
  }

  function open(next: OpenDialog): void {
    setChange(undefined);
    setOpened(next);
  }

  return (
    <>
      {change && (
        <p ref={status} class="organize-status" role="status" tabIndex={-1}>
          {change.text}
          {change.link && <a href={change.link.url}>{change.link.label}</a>}
        </p>
      )}
      {contents.agents.map((agent) => (
        <AgentHours key={agent.name} agent={agent} open={open} />
      ))}
      {contents.agents.length === 0 && <p class="empty">This run has no hours.</p>}
      {Dialog && (
        <Dialog
          chosen={opened}
          contents={contents}
          onChange={show}
          onClose={() => setOpened(undefined)}
        />
      )}
    </>
  );
}

function AgentHours({ agent, open }: { agent: AgentRows; open: Open }) {
  return (
    <section class="box" aria-label={agent.label}>
      <header>
        <h2>
          <a href={agent.url}>{agent.label}</a>
        </h2>
        <span class="facts">{formatCount(agent.hours.length, "hour")}</span>
        <Actions chosen={{ agent }} open={open} />
      </header>
      <ul>
        {agent.hours.map((hour) => (
          <li key={hour.number}>
            <a href={hour.url}>Hour {hour.number}</a>
            <span class="facts">{factsOf(hour)}</span>
            <Actions chosen={{ agent, hour }} open={open} />
          </li>
        ))}
      </ul>
    </section>
  );
}

function Actions({ chosen, open }: { chosen: Chosen; open: Open }) {
  return (
    <div class="organize-actions">
      {(["Move", "Delete"] as const).map((action) => (
        <button
          key={action}
          type="button"
          class="button"
          onClick={() => open({ ...chosen, action })}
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
