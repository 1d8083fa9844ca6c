import { FileQuestionMark } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useMemo, useRef } from "preact/hooks";
import type { FileItem } from "../../../../api/schema";
import type { Source } from "../../../../playback/source";
import { useLoadable } from "../../../../ui/async";
import { Code, type Numbering } from "../../../../ui/content/code";
import { LoadingOrError } from "../../../../ui/content/controls";
import { Json, JsonLines, parseJson } from "../../../../ui/content/json";
import { extensionOf, languageOf } from "../../../../ui/content/languages";
import { Markdown } from "../../../../ui/content/markdown";
import { isImage, readText, useBlobUrl } from "./blob";

type View = "Rendered" | "Records" | "Tree" | "Image" | "Source";

/** The ways in which a file can be shown, the best first. */
export function viewsOf(path: string): View[] {
  if (isImage(path)) return ["Image"];
  if (languageOf(path) === "markdown") return ["Rendered", "Source"];
  if (languageOf(path) !== "json") return ["Source"];
  return [extensionOf(path) === "json" ? "Tree" : "Records", "Source"];
}

interface Props {
  source: Source;
  version: FileItem;
  /** Show the file's best view rather than its source. */
  formatted: boolean;
  numbering: Numbering;
}

export function FileContent({ source, version, formatted, numbering }: Props) {
  const { path, blob } = version;
  const view = formatted ? viewsOf(path)[0] : "Source";
  const loading = useLoadable(() => readText(source, version), [source, blob]);
  const url = useBlobUrl(source, version);
  // The previous version stays on screen while the next loads, which keeps the scroll position.
  const latest = useRef(loading.value);
  if (loading.value !== undefined) latest.current = loading.value;
  const text = latest.current;
  const json = useMemo(() => view === "Tree" && parseJson(text ?? ""), [view, text]);

  if (view === "Image" && blob) {
    return (
      <Page>
        <img class="file-image" src={url} alt={path} />
      </Page>
    );
  }
  if (text === undefined || loading.error) return <LoadingOrError on={loading} />;
  if (text === null) {
    return (
      <div class="empty">
        <FileQuestionMark />
        <strong>No preview</strong>
        <p>This file is binary or very large. Download it to open it.</p>
      </div>
    );
  }
  if (text === "") return <p class="empty">This file is empty.</p>;
  if (view === "Rendered") {
    return (
      <Page>
        <Markdown text={text} />
      </Page>
    );
  }
  if (view === "Records") return <JsonLines text={text} />;
  if (json) return <Json value={json} label="Contents" />;
  return <Code text={text} language={languageOf(path)} label="Contents" numbering={numbering} />;
}

function Page({ children }: { children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
    <section class="file-page" aria-label="Contents" tabIndex={0}>
      {children}
    </section>
  );
}
