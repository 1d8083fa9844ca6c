import "./embed-view.css";
import { ArrowLeft, Box, Maximize, Repeat, ScrollText } from "lucide-preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Span } from "../../playback/types";
import { formatClock } from "../../ui/format";
import { IconButton } from "../../ui/icon-button";
import { mediaSignal } from "../../ui/media";
import { listenForShortcuts } from "../../ui/shortcuts";
import { IslandPane } from "../replay/island-pane";
import { replayKeys } from "../replay/keys";
import { Notices, Status } from "../replay/notices";
import { PANEL_NAMES } from "../replay/panels/selection";
import { Timeline } from "../replay/panels/timeline/timeline";
import { AgentPicker, HourPicker } from "../replay/pickers";
import { SidePanels } from "../replay/side-panels";
import { Split } from "../replay/split";
import type { Viewer } from "../replay/viewer";
import type { ClipSlot } from "./clip-slot";
import { FullReplay } from "./full-replay";
import { type Options, readOptions } from "./options";

/** Too narrow for a panel beside the world, and too low for one under it. */
const isSmallScreen = mediaSignal("(max-width: 639px) and (orientation: landscape)");

interface Props {
  viewer: Viewer;
  slot: ClipSlot;
  options: Options;
  onClose(): void;
}

/** The replay page's parts, laid out for an iframe on another site. */
export function EmbedView({ viewer, slot, options, onClose }: Props) {
  const root = useRef<HTMLDivElement>(null);
  const asked = options.panels ?? readOptions(slot.view).panels;
  const { world, sides } = choosePanels(viewer, slot, asked);
  const showsOnePane = isSmallScreen.value && world && sides.length > 0;
  const [showsPanel, setShowsPanel] = useState(false);
  const { loop } = viewer.playback;
  const loopsPart = `${loop.value}` !== `${defaultLoop(viewer, options)}`;
  const stopLooping = () => {
    loop.value = defaultLoop(viewer, options);
  };
  const { panel } = viewer.selection;
  const current = panel.value;
  useLayoutEffect(() => {
    if (sides.length > 0 && !sides.includes(current)) panel.value = sides[0];
  });
  useLayoutEffect(() => {
    const keys = replayKeys(viewer, () => {});
    const leaving = keys.Events.filter((shortcut) => shortcut.keys.includes("Escape"));
    const stopLoopShortcut = { keys: ["x"], description: "Stop looping", run: stopLooping };
    return listenForShortcuts([
      ...keys.Playback,
      ...keys["Move in time"],
      ...leaving,
      stopLoopShortcut,
    ]);
  }, [viewer]);

  const showsSide = sides.length > 0 && (!showsOnePane || showsPanel);
  const island = world && !(showsOnePane && showsPanel) && <IslandPane viewer={viewer} />;
  const side = showsSide && <SidePanels viewer={viewer} allowed={sides} />;
  const { notes, note_panels } = viewer.manifest;
  const isAboutWhatShows = (note: string) =>
    showsSide && (note_panels?.[note] ?? current) === current;
  return (
    <div
      ref={root}
      class={slot.poster ? "embed-view clip" : "embed-view"}
      onWheelCapture={slot.poster ? leaveWheelToPage : undefined}
    >
      <header class="embed-bar">
        {slot.isTile && (
          <IconButton icon={ArrowLeft} label="Back to the gallery" onClick={onClose} />
        )}
        <b>{slot.title}</b>
        {!slot.poster && <AgentPicker viewer={viewer} />}
        {!slot.poster && <HourPicker viewer={viewer} />}
        {viewer.manifest.run.scripted && <span class="chip">Scripted</span>}
        <span class="embed-bar-gap" />
        {showsOnePane && (
          <IconButton
            icon={showsPanel ? Box : ScrollText}
            label={showsPanel ? "Show the island" : `Show the ${current}`}
            onClick={() => setShowsPanel(!showsPanel)}
          />
        )}
        {slot.overview && (
          <a class="icon-button" href={slot.overview}>
            Overview
          </a>
        )}
        {slot.fullReplay && <FullReplay path={slot.fullReplay} />}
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
      <Notices viewer={viewer} notes={notes.filter(isAboutWhatShows)} />
      <Split first={side && island} second={side || island}>
        <Status viewer={viewer} />
      </Split>
      {slot.poster && loop.value && loopsPart && (
        <p class="embed-loop">
          <Repeat size={12} /> Looping {formatClock(loop.value[0])} – {formatClock(loop.value[1])}
          <button type="button" class="text-button" onClick={stopLooping}>
            Play the whole clip
          </button>
        </p>
      )}
      {!slot.isStill && (
        <Timeline playback={viewer.playback} zoom={viewer.zoom} selection={viewer.selection} />
      )}
    </div>
  );
}

/** The range to loop until the user chooses one. */
export function defaultLoop({ manifest }: Viewer, { loop }: Options): Span | null {
  return loop ? [manifest.start ?? 0, manifest.duration] : null;
}

/** The requested panels that the clip shares, or all shared panels if there are none. */
function choosePanels(viewer: Viewer, slot: ClipSlot, asked: string[] | null) {
  const { manifest, overview } = viewer.playback.hour.value;
  const shares: Record<string, boolean> = {
    world: manifest.world !== null,
    transcript: manifest.transcript !== null,
    workspace: slot.hasWorkspace,
    chat: Boolean(overview.value?.chat.length),
    notes: Boolean(manifest.carried_notes?.length),
  };
  const isShared = (name: string) => shares[name] ?? shares.world;
  const wanted = ["world", ...PANEL_NAMES].filter(
    (name) => asked?.includes(name) && isShared(name),
  );
  const shows = (name: string) => (wanted.length > 0 ? wanted.includes(name) : isShared(name));
  // The events panel alone does not open beside the island unless it is requested.
  const showsPanels =
    wanted.length > 0 || ["transcript", "workspace", "chat", "notes"].some(isShared);
  return { world: shows("world"), sides: showsPanels ? PANEL_NAMES.filter(shows) : [] };
}

/** The timeline zooms only with Ctrl, which a pinch on a trackpad also sets. */
function leaveWheelToPage(event: WheelEvent): void {
  if (!event.ctrlKey && (event.target as Element).closest(".timeline")) {
    event.stopPropagation();
  }
}
