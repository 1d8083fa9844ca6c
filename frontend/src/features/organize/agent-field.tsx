import { useState } from "preact/hooks";
import { MAX_NAME_LENGTH } from "../../api/constants";

/** No agent's name has a slash. */
const NEW = "/new";

interface Props {
  label: string;
  /** What it means to choose no agent, if that is allowed. */
  unset?: string;
  agents: string[];
  value: string;
  onChange(agent: string): void;
}

/** One of a run's agents, or a name for a new one. */
export function AgentField({ label, unset, agents, value, onChange }: Props) {
  const [typing, setTyping] = useState(value !== "" && !agents.includes(value));
  const choose = (choice: string) => {
    setTyping(choice === NEW);
    onChange(choice === NEW ? "" : choice);
  };

  return (
    <>
      <label>
        {label}
        <select
          value={typing ? NEW : value}
          onChange={(event) => choose(event.currentTarget.value)}
        >
          {unset && <option value="">{unset}</option>}
          {agents.map((agent) => (
            <option key={agent}>{agent}</option>
          ))}
          <option value={NEW}>A new agent</option>
        </select>
      </label>
      {typing && (
        <label>
          Name of the new agent
          <input
            value={value}
            maxLength={MAX_NAME_LENGTH}
            pattern=".*\S.*"
            required
            onInput={(event) => onChange(event.currentTarget.value)}
          />
        </label>
      )}
    </>
  );
}
