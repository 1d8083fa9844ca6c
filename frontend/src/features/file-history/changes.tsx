import { fetchText } from "../../api/client";
import { Pending } from "../../ui/content/controls";
import { Diff } from "../../ui/content/diff";
import { useLoadable } from "../../ui/content/loadable";
import type { AgentFile, Version } from "./file";

interface Props {
  file: AgentFile;
  before?: Version;
  after: Version;
}

export function Changes({ file, before, after }: Props) {
  const texts = useLoadable(
    () => Promise.all([before, after].map((version) => textOf(file, version))),
    [file, before, after],
  );
  if (!texts.value) return <Pending on={texts} />;
  if (texts.value.some((text) => text.includes("\0"))) {
    return <p class="empty">This is not a text file. The replay shows it, or lets you save it.</p>;
  }
  return <Diff before={texts.value[0]} after={texts.value[1]} numbered />;
}

async function textOf({ api }: AgentFile, version?: Version): Promise<string> {
  return version?.blob ? fetchText(`${api}/${version.hour}/blobs/${version.blob}/text`) : "";
}
