import "./embed-player.css";
import { ArrowLeft, ArrowUpRight, Maximize } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { PANEL_NAMES } from "../panels/selection";
import { Timeline } from "../panels/timeline/timeline";
import { replayKeys } from "../replay/keys";
import { Notices, Status } from "../replay/notices";
import { AgentPicker, HourPicker } from "../replay/pickers";
import { SidePanels } from "../replay/side-panels";
import { Split } from "../replay/split";
import { Stage } from "../replay/stage";
import type { Viewer } from "../replay/viewer";
import { IconButton } from "../ui/icon-button";
import { listenForShortcuts } from "../ui/shortcuts";
import type { Screen } from "./screen";

interface Props {
  viewer: Viewer;
  screen: Screen;
  /** The panels that the embed's address asks for. */
  asked: string[] | null;
  onClose(): void;
}

/** The replay page's parts, in a frame that is a guest on someone else's page. */
export function EmbedPlayer({ viewer, screen, asked, onClose }: Props) {
  const root = useRef<HTMLDivElement>(null);
  const { world, sides } = choosePanels(viewer, screen, asked);
  const { panel } = viewer.selection;
  const current = panel.value;
  useLayoutEffect(() => {
    if (sides.length > 0 && !sides.includes(current)) panel.value = sides[0];
  });
  useLayoutEffect(() => {
    const keys = replayKeys(viewer, () => {});
    const leaving = keys.Events.filter((shortcut) => shortcut.keys.includes("Escape"));
    return listenForShortcuts([...keys.Playback, ...keys["Move in time"], ...leaving]);
  }, [viewer]);

  const stage = world && <Stage viewer={viewer} />;
  const side = sides.length > 0 && <SidePanels viewer={viewer} allowed={sides} />;
  return (
    <div
      ref={root}
      class={screen.poster ? "embed-player clip" : "embed-player"}
      onWheelCapture={screen.poster ? leaveWheelToPage : undefined}
    >
      <header class="embed-bar">
        {screen.isTile && (
          <IconButton icon={ArrowLeft} label="Back to the gallery" onClick={onClose} />
        )}
        <b>{screen.title}</b>
        {!screen.poster && <AgentPicker viewer={viewer} />}
        {!screen.poster && <HourPicker viewer={viewer} />}
        {viewer.manifest.run.scripted && <span class="chip">Scripted</span>}
        <span class="embed-bar-gap" />
        {screen.fullReplay && (
          <a class="icon-button" href={screen.fullReplay} target="_blank" rel="noopener">
            Full replay <ArrowUpRight size={14} />
          </a>
        )}
        {document.fullscreenEnabled && (
          <IconButton
            icon={Maximize}
            label="Full screen"
            onClick={() =>
              document.fullscreenElement
                ? document.exitFullscreen()
                : root.current?.requestFullscreen()
            }
          />
        )}
      </header>
      <Notices viewer={viewer} />
      <Split first={side && stage} second={side || stage}>
        <Status viewer={viewer} />
      </Split>
      <Timeline player={viewer.player} zoom={viewer.zoom} selection={viewer.selection} />
    </div>
  );
}

/** Those asked for that the clip shares. If it shares none of them, all that it does. */
function choosePanels(viewer: Viewer, screen: Screen, asked: string[] | null) {
  const { manifest, overview } = viewer.player.hour.value;
  const shares: Record<string, boolean> = {
    world: manifest.world !== null,
    transcript: manifest.transcript !== null,
    workspace: screen.hasWorkspace,
    chat: Boolean(overview.value?.chat.length),
  };
  const isShared = (name: string) => shares[name] ?? shares.world;
  const wanted = ["world", ...PANEL_NAMES].filter(
    (name) => asked?.includes(name) && isShared(name),
  );
  const shows = (name: string) => (wanted.length > 0 ? wanted.includes(name) : isShared(name));
  // Panels that only explain the world are no reason to take half of its room unasked.
  const worthRoom = wanted.length > 0 || shares.transcript || shares.workspace || shares.chat;
  return { world: shows("world"), sides: worthRoom ? PANEL_NAMES.filter(shows) : [] };
}

/** The timeline zooms only with Ctrl, which a pinch on a trackpad also sets. */
function leaveWheelToPage(event: WheelEvent): void {
  if (!event.ctrlKey && (event.target as Element).closest(".timeline")) {
    event.stopPropagation();
  }
}
