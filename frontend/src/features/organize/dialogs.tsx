import { useState } from "preact/hooks";
import { api } from "../../api/client";
import { LAST_HOUR, MAX_TITLE_LENGTH } from "../../api/constants";
import type { RunContents } from "../../api/schema";
import { pageUrl } from "../../api/urls";
import { FormDialog } from "../../ui/form-dialog";
import { formatCount } from "../../ui/format";
import { AgentField } from "./agent-field";
import { type Chosen, hoursOf, isWholeRun, nameOf } from "./contents";
import { RunOptions } from "./run-options";

const AGENT_ROUTE = "/api/v1/runs/{run}/{agent}/hours";
const HOUR_ROUTE = "/api/v1/runs/{run}/{agent}/{hour}";

export interface Change {
  text: string;
  /** Where the hours are now. */
  link?: { url: string; label: string };
  /** The page to go to, if the run has gone with its last hour. */
  leaveFor?: string;
}

interface Props {
  chosen: Chosen;
  contents: RunContents;
  onChange(change: Change): Promise<void>;
  onClose(): void;
}

export function DeleteDialog({ chosen, contents, onChange, onClose }: Props) {
  const hours = hoursOf(chosen);
  const clips = hours.reduce((total, hour) => total + hour.clips, 0);
  const last = isWholeRun(chosen, contents);

  async function remove(): Promise<void> {
    const path = { run: contents.run.name, agent: chosen.agent.name };
    const hour = chosen.hour?.number;
    if (hour === undefined) await api("delete", AGENT_ROUTE, { params: { path } });
    else await api("delete", HOUR_ROUTE, { params: { path: { ...path, hour } } });
    await onChange({
      text: `Deleted ${nameOf(chosen)}.`,
      leaveFor: last ? pageUrl("library") : undefined,
    });
  }

  return (
    <FormDialog
      title={`Delete ${nameOf(chosen)}?`}
      action="Delete for good"
      danger
      onConfirm={remove}
      onClose={onClose}
    >
      <p>
        This deletes {formatCount(hours.length, "hour")}
        {clips > 0 && ` and ${formatCount(clips, "clip")}`}, and cannot be undone.{" "}
        {last ? "The run has no other hours, so it is deleted too." : "The rest of the run stays."}
      </p>
      <p>Every note on {hours.length > 1 ? "these hours" : "this hour"} is deleted too.</p>
    </FormDialog>
  );
}

export function MoveDialog({ chosen, contents, onChange, onClose }: Props) {
  const own = contents.run.name;
  const [run, setRun] = useState(own);
  const [title, setTitle] = useState("");
  const [agent, setAgent] = useState(chosen.agent.name);
  const [number, setNumber] = useState(String(chosen.hour?.number ?? ""));
  const present = contents.runs.find(({ name }) => name === run)?.agents ?? [];
  const last = run !== own && isWholeRun(chosen, contents);

  async function move(): Promise<void> {
    const to = { run, new_run: run ? "" : title, agent, hour: chosen.hour && Number(number) };
    if (run === own && agent === chosen.agent.name && to.hour === chosen.hour?.number) {
      throw new Error("That is where it is now. Choose another place.");
    }
    const path = { run: own, agent: chosen.agent.name };
    const hour = chosen.hour?.number;
    const moved = await (hour === undefined
      ? api("patch", AGENT_ROUTE, { params: { path }, body: to })
      : api("patch", HOUR_ROUTE, { params: { path: { ...path, hour } }, body: to }));
    const [first] = moved.hours;
    const agentUrl = pageUrl("agent", { run: moved.run, agent: first.agent });
    const label = [moved.run, first.agent, ...(chosen.hour ? [first.hour] : [])].join("/");
    const link = { url: chosen.hour ? first.url : agentUrl, label };
    await onChange({
      text: `Moved ${nameOf(chosen)} to `,
      link,
      leaveFor: last ? agentUrl : undefined,
    });
  }

  return (
    <FormDialog title={`Move ${nameOf(chosen)}`} action="Move" onConfirm={move} onClose={onClose}>
      <label>
        Run
        <select value={run} onChange={(event) => setRun(event.currentTarget.value)}>
          <RunOptions runs={contents.runs} />
          <option value="">A new run</option>
        </select>
      </label>
      {!run && (
        <label>
          Title of the new run
          <input
            value={title}
            maxLength={MAX_TITLE_LENGTH}
            pattern=".*\S.*"
            required
            onInput={(event) => setTitle(event.currentTarget.value)}
          />
        </label>
      )}
      <AgentField
        key={run}
        label="Agent"
        agents={[...new Set([chosen.agent.name, ...present])]}
        value={agent}
        onChange={setAgent}
      />
      {chosen.hour && (
        <label>
          Hour
          <input
            type="number"
            value={number}
            min={1}
            max={LAST_HOUR}
            required
            onInput={(event) => setNumber(event.currentTarget.value)}
          />
        </label>
      )}
      <p>
        Notes move too. Clips keep working, and old links lead to the new address.
        {!chosen.hour && " The hours keep their numbers."}
        {contents.shared && run && run !== own && " Whoever can see that run will see this too."}
        {last && " This run has no other hours, so it is deleted."}
      </p>
    </FormDialog>
  );
}
