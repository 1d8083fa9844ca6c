import { Clock, LayoutGrid } from "lucide-preact";
import { formatCount } from "../../ui/format";
import type { Viewer } from "../replay/viewer";
import { Card, DownloadLink } from "./fields";
import { hourTitle } from "./hour-title";

export function DownloadTab({ viewer }: { viewer: Viewer }) {
  const { run, agents, api } = viewer.manifest;
  const hours = agents.reduce((sum, { hours }) => sum + hours.length, 0);
  return (
    <div class="share-sheet">
      <p>
        A zip of static files with the whole player in it. Unpack it on any web host, such as GitHub
        Pages, and it plays with no Replayer server.
      </p>
      <Card icon={Clock} title="This hour" text={hourTitle(viewer.manifest)}>
        <DownloadLink href={`${api}/export.zip`}>Download hour</DownloadLink>
      </Card>
      <Card
        icon={LayoutGrid}
        title="The whole run"
        text={`${run.title}: ${formatCount(agents.length, "agent")}, ${formatCount(hours, "hour")}`}
      >
        <DownloadLink href={`/api/v1${run.url}/export.zip`}>Download run</DownloadLink>
      </Card>
      <p>
        Each holds all of the transcript, the chat and the workspace. To share less, or to get one
        file that plays from disk, make a clip.
      </p>
    </div>
  );
}
