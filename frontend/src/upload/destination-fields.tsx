import type { Signal } from "@preact/signals";
import type { Destination, ManagedRun } from "./api";

interface Props {
  destination: Signal<Destination>;
  runs: ManagedRun[];
}

export function DestinationFields({ destination, runs }: Props) {
  const { name, add_to, agent } = destination.value;
  const run = runs.find((run) => run.name === add_to);
  const choose = (changes: Partial<Destination>) => {
    destination.value = { name: "", add_to, agent: "", ...changes };
  };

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
              {runs.map(({ name, title }) => (
                <option key={name} value={name}>
                  {title === name ? title : `${title} (${name})`}
                </option>
              ))}
            </optgroup>
          </select>
        </label>
      )}
      {run ? (
        <label>
          Whose transcript
          <select value={agent} onChange={(event) => choose({ agent: event.currentTarget.value })}>
            <option value="">Tell from the files</option>
            {run.agents.map((agent) => (
              <option key={agent}>{agent}</option>
            ))}
          </select>
        </label>
      ) : (
        <label>
          Name (optional)
          <input
            value={name}
            maxLength={100}
            placeholder="Same as the folder or archive"
            onInput={(event) => choose({ name: event.currentTarget.value })}
          />
        </label>
      )}
    </div>
  );
}
