import "./agent-switcher.css";
import { Users } from "lucide-preact";
import { islandName, Speaker } from "./panels/agents/speaker";
import type { Viewer } from "./viewer";

/** Whose transcript or workspace is shown, where several agents shared the island. */
export function AgentSwitcher({ viewer, offersAll }: { viewer: Viewer; offersAll: boolean }) {
  const { manifest, company } = viewer;
  if (!manifest.company?.length) return null;
  const all = offersAll && company.wanted.value;

  function choose(page: string): void {
    if (offersAll) viewer.showAlone();
    if (page !== manifest.url) void viewer.openCompanion(page);
  }

  return (
    <>
      <fieldset class="agent-switcher" aria-label="Agents on this island">
        {manifest.company.map((agent) => (
          <button
            key={agent.url}
            type="button"
            aria-pressed={!all && agent.url === manifest.url}
            onClick={() => choose(agent.url)}
          >
            <Speaker name={islandName(agent)} />
          </button>
        ))}
        {offersAll && (
          <button
            type="button"
            aria-pressed={all}
            onClick={() => {
              company.wanted.value = true;
            }}
          >
            <Users size={13} /> Together
          </button>
        )}
      </fieldset>
      {all && company.error && (
        <p class="notice danger" role="alert">
          Another agent’s transcript did not load. {company.error}
        </p>
      )}
    </>
  );
}
