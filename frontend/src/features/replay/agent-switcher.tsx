import "./agent-switcher.css";
import { Users } from "lucide-preact";
import { PlayerLabel, playerName } from "./panels/agents/player-label";
import type { Viewer } from "./viewer";

/** Whose transcript or workspace is shown, where several agents shared the island. */
export function AgentSwitcher({ viewer, offersAll }: { viewer: Viewer; offersAll: boolean }) {
  const { manifest, otherAgents } = viewer;
  if (!manifest.company?.length) return null;
  const all = offersAll && otherAgents.wanted.value;

  function choose(page: string): void {
    if (offersAll) viewer.hideOtherAgents();
    if (page !== manifest.url) void viewer.openOtherAgent(page);
  }

  return (
    <>
      <fieldset class="view-choice agent-switcher" aria-label="Agents on this island">
        {manifest.company.map((agent) => (
          <button
            key={agent.url}
            type="button"
            aria-pressed={!all && agent.url === manifest.url}
            onClick={() => choose(agent.url)}
          >
            <PlayerLabel name={playerName(agent)} />
          </button>
        ))}
        {offersAll && (
          <button
            type="button"
            aria-pressed={all}
            onClick={() => {
              otherAgents.wanted.value = true;
            }}
          >
            <Users size={13} /> Together
          </button>
        )}
      </fieldset>
      {all && otherAgents.error && (
        <p class="notice danger" role="alert">
          Another agent’s transcript did not load. {otherAgents.error}
        </p>
      )}
    </>
  );
}
