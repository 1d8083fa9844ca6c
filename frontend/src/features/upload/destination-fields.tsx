import { MAX_TITLE_LENGTH } from "../../api/constants";
import type { ManagedRun } from "../../api/schema";
import { AgentField } from "../organize/agent-field";
import { RunOptions } from "../organize/run-options";
import { type Destination, type DestinationChoice, NEW_RUN } from "./destination";

interface Props {
  destination: DestinationChoice;
  runs: ManagedRun[];
}

export function DestinationFields({ destination, runs }: Props) {
  const { name, add_to, agent } = destination.current.value;
  const run = runs.find((run) => run.name === add_to);
  const choose = (changes: Partial<Destination>) =>
    destination.choose({ ...NEW_RUN, add_to, ...changes });

  return (
    <div class="destination">
      {runs.length > 0 && (
        <label>
          Upload to
          <select
            value={add_to}
            onChange={(event) => choose({ add_to: event.currentTarget.value })}
          >
            <option value="">A new run</option>
            <optgroup label="Add to a run">
              <RunOptions runs={runs} />
            </optgroup>
          </select>
        </label>
      )}
      {run ? (
        <AgentField
          key={run.name}
          label="Whose transcript or hour"
          unset="Tell from the files"
          agents={run.agents}
          value={agent}
          onChange={(agent) => choose({ agent })}
        />
      ) : (
        <label>
          Name (optional)
          <input
            value={name}
            maxLength={MAX_TITLE_LENGTH}
            placeholder="Same as the folder or archive"
            onInput={(event) => choose({ name: event.currentTarget.value })}
          />
        </label>
      )}
    </div>
  );
}
