import { Clock, LayoutGrid } from "lucide-preact";
import { useState } from "preact/hooks";
import { apiUrl } from "../../api/urls";
import { formatCount } from "../../ui/format";
import { hourName } from "../replay/hour-name";
import type { Viewer } from "../replay/viewer";
import { Checkbox, DownloadLink, InfoCard } from "./fields";

export function DownloadTab({ viewer }: { viewer: Viewer }) {
  const { run, agent, agents, hour } = viewer.manifest;
  const place = { run: run.name, agent: agent.name, hour };
  const hours = agents.reduce((sum, { hours }) => sum + hours.length, 0);
  const [notes, setNotes] = useState(false);
  const query = notes ? "notes=true" : "";
  return (
    <div class="share-column">
      <p>
        A zip of static files with the whole player in it. Unpack it on any web host, such as GitHub
        Pages, and it plays with no Replayer server.
      </p>
      <InfoCard icon={Clock} title="This hour" text={hourName(viewer.manifest)}>
        <DownloadLink href={apiUrl("/api/v1/runs/{run}/{agent}/{hour}/export.zip", place, query)}>
          Download hour
        </DownloadLink>
      </InfoCard>
      <InfoCard
        icon={LayoutGrid}
        title="The whole run"
        text={`${run.title}: ${formatCount(agents.length, "agent")}, ${formatCount(hours, "hour")}`}
      >
        <DownloadLink href={apiUrl("/api/v1/runs/{run}/export.zip", place, query)}>
          Download run
        </DownloadLink>
      </InfoCard>
      <Checkbox
        label="Include the notes that you see, and the hours’ titles"
        value={notes}
        onChange={setNotes}
      />
      <p>
        Each holds all of the transcript, the chat and the workspace. To share less, or to get one
        file that plays from disk, make a clip.
      </p>
    </div>
  );
}
