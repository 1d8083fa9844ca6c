import { fetchText } from "../../api/http";
import type { AgentFile, Revision } from "../../api/schema";
import { apiUrl } from "../../api/urls";
import { useLoadable } from "../../ui/async";
import { LoadingOrError } from "../../ui/content/controls";
import { Diff } from "../../ui/content/diff";

interface Props {
  file: AgentFile;
  before?: Revision;
  after: Revision;
}

export function Changes({ file, before, after }: Props) {
  const texts = useLoadable(
    () => Promise.all([before, after].map((version) => textOf(file, version))),
    [file, before, after],
  );
  if (!texts.value) return <LoadingOrError on={texts} />;
  if (texts.value.some((text) => text.includes("\0"))) {
    return <p class="empty">This is not a text file. The replay shows it, or lets you save it.</p>;
  }
  return <Diff before={texts.value[0]} after={texts.value[1]} numbered />;
}

async function textOf({ run, agent }: AgentFile, version?: Revision): Promise<string> {
  if (!version?.blob) return "";
  const blob = { run, agent, hour: version.hour, digest: version.blob, name: "text" };
  return fetchText(apiUrl("/api/v1/runs/{run}/{agent}/{hour}/blobs/{digest}/{name}", blob));
}
