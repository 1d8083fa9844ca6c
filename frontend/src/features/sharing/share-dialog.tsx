import "./share-dialog.css";
import { untracked, useSignal } from "@preact/signals";
import { Download, Film, Image, Link2, Scissors, X } from "lucide-preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { IconButton } from "../../ui/icon-button";
import { Tabs } from "../../ui/tabs";
import type { Viewer } from "../replay/viewer";
import { type ClipRange, defaultRange } from "./clip-range";
import { marksOnScreen } from "./clip-range-fields";
import { ClipTab } from "./clips/clip-tab";
import { DownloadTab } from "./download-tab";
import { LinkTab } from "./link-tab";
import { PictureTab } from "./picture-tab";
import { VideoTab } from "./video-tab";

const TABS = {
  Link: { icon: Link2, summary: "" },
  Clip: { icon: Scissors, summary: "One range, to embed" },
  Video: { icon: Film, summary: "MP4 or WebM of a range" },
  Picture: { icon: Image, summary: "This view as a PNG" },
  Download: { icon: Download, summary: "The hour or run as a site" },
};
type Tab = keyof typeof TABS;

/** A clip or a video of a diagram stays on the finished one for this many seconds. */
const DIAGRAM_HOLD = 1;

export function ShareDialog({ viewer, onClose }: { viewer: Viewer; onClose(): void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const clipRange = useSignal(currentClipRange(viewer));
  /**
   * The last is shown. The others stay mounted, so that drafts and exports survive a change of tab.
   */
  const [visited, setVisited] = useState<Tab[]>(["Link"]);
  const current = visited[visited.length - 1];
  const { world, url } = viewer.manifest;
  const drawable = world !== null && !viewer.island.failure.value;
  const tabs = (Object.keys(TABS) as Tab[]).filter(
    (tab) => drawable || (tab !== "Video" && tab !== "Picture"),
  );

  // Playback pauses while the dialog is open.
  useLayoutEffect(() => {
    const { playback } = viewer;
    const wasPlaying = playback.playing.peek();
    playback.pause();
    dialog.current?.showModal();
    const leave = () => dialog.current?.close();
    addEventListener("popstate", leave);
    return () => {
      removeEventListener("popstate", leave);
      if (wasPlaying && !viewer.opening.peek()) playback.play();
    };
  }, []);

  // If the focused button is removed, keys would otherwise reach the page's shortcuts.
  useLayoutEffect(() => {
    const element = dialog.current as HTMLDialogElement;
    const catchFocus = () => {
      if (element.open && document.activeElement === document.body) element.focus();
    };
    // It waits, since nothing has the focus while that moves from one field to the next.
    const observer = new MutationObserver(() => setTimeout(catchFocus));
    observer.observe(element, { childList: true, subtree: true });
    return () => observer.disconnect();
  }, []);

  function show(tab: Tab): void {
    setVisited([...visited.filter((other) => other !== tab), tab]);
    document.getElementById(`${tab}-tab`)?.focus();
  }

  const panels = {
    Link: (
      <LinkTab viewer={viewer}>
        <ShareOptions tabs={tabs.slice(1)} onPick={show} />
      </LinkTab>
    ),
    Clip: <ClipTab {...{ viewer, clipRange, drawable }} onVideo={() => show("Video")} />,
    Video: <VideoTab viewer={viewer} clipRange={clipRange} />,
    Picture: <PictureTab viewer={viewer} clipRange={clipRange} />,
    Download: <DownloadTab viewer={viewer} />,
  };

  return (
    <dialog
      ref={dialog}
      class="share-dialog"
      aria-label="Share"
      // A stray click must not discard a draft or an export.
      closedby={visited.length === 1 ? "any" : "closerequest"}
      onClose={onClose}
    >
      <div class="share-head">
        <h2>Share</h2>
        <Tabs label="Ways to share" names={tabs} current={current} labels={TABS} onPick={show} />
        <IconButton icon={X} label="Close" shortcut="Esc" onClick={() => dialog.current?.close()} />
      </div>
      {tabs
        .filter((tab) => visited.includes(tab))
        .map((tab) => (
          <div key={`${url} ${tab}`} role="tabpanel" aria-label={tab} hidden={tab !== current}>
            {panels[tab]}
          </div>
        ))}
    </dialog>
  );
}

function ShareOptions({ tabs, onPick }: { tabs: Tab[]; onPick(tab: Tab): void }) {
  return (
    <div class="share-options">
      {tabs.map((tab) => {
        const { icon: Icon, summary } = TABS[tab];
        return (
          <button key={tab} type="button" onClick={() => onPick(tab)}>
            <Icon size={18} />
            <strong>{tab}</strong>
            {summary}
          </button>
        );
      })}
    </div>
  );
}

function currentClipRange(viewer: Viewer): ClipRange {
  const { playback, island, selection } = viewer;
  const { duration } = viewer.manifest;
  const diagram = selection.diagram.peek();
  const loop = playback.loop.peek() ?? (diagram && [diagram[0], diagram[1] + DIAGRAM_HOLD]);
  return {
    range:
      loop && loop[0] < duration
        ? [Math.max(loop[0], 0), Math.min(loop[1], duration)]
        : defaultRange(playback.time.peek(), duration),
    camera: island.camera.peek(),
    pose: island.pose.peek(),
    speed: playback.speed.peek(),
    marks: untracked(() => marksOnScreen(viewer)),
  };
}
