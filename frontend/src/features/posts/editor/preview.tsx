import type { ReadonlySignal } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { api } from "../../../api/client";
import { useLoadable } from "../../../ui/async";
import { drawIfMissing } from "../../sharing/clips/missing-posters";
import type { Draft } from "./draft";
import { partsWithLines, patch } from "./patch";

const PREVIEW_AFTER_MS = 300;

interface Props {
  draft: Draft;
  /** The line of the Markdown to keep in view, from 0. */
  line: ReadonlySignal<number>;
  /** On a narrow screen, the preview is hidden until it is chosen. */
  isChosen: boolean;
}

export function Preview({ draft, line, isChosen }: Props) {
  const root = useRef<HTMLDivElement>(null);
  const drawn = useRef(new Set<string>());
  const text = draft.text.value;
  const { value, error } = useLoadable(
    () => api("post", "/api/v1/posts/{post}/preview", { params: draft.params, body: text }),
    // It tries again when the connection is back.
    [text, draft.failure.value === null],
    PREVIEW_AFTER_MS,
  );

  async function drawPosters(): Promise<void> {
    const { items } = await api("get", "/api/v1/posts/{post}/undrawn", { params: draft.params });
    for (const clip of items) {
      if (!drawn.current.has(clip.id)) drawIfMissing(clip);
      drawn.current.add(clip.id);
    }
  }

  useLayoutEffect(() => {
    if (!value || !root.current) return;
    patch(root.current, new DOMParser().parseFromString(value.html, "text/html").body);
  }, [value]);

  useLayoutEffect(
    () => line.subscribe((number) => scrollToLine(root.current as HTMLElement, number)),
    [value, isChosen],
  );

  // Publishing makes new clips. A poster that cannot be drawn now stays as the server drew it.
  useEffect(() => {
    if (value?.html.includes("clip-slot")) drawPosters().catch(() => {});
  }, [value, draft.saved.value.published_at]);

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
    <section class="box editor-preview" aria-label="Preview" tabIndex={0}>
      {error && <p class="notice">The preview is out of date. {error}</p>}
      {/* biome-ignore lint/a11y: it only sees clicks on the links inside */}
      <div ref={root} onClick={openLinksInNewTab} />
    </section>
  );
}

function scrollToLine(root: HTMLElement, line: number): void {
  const lineOf = (part: HTMLElement) => Number(part.dataset.line);
  // Footnotes are shown last wherever they were written, so the parts need sorting.
  const part = partsWithLines(root)
    .sort((a, b) => lineOf(a) - lineOf(b))
    .findLast((each) => lineOf(each) <= line);
  (line > 0 ? part : root.querySelector("h1"))?.scrollIntoView({ block: "center" });
}

function openLinksInNewTab({ target }: MouseEvent): void {
  const link = (target as Element).closest<HTMLAnchorElement>("a[href]:not([href^='#'])");
  if (link) link.target = "_blank";
}
