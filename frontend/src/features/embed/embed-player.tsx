import "./embed-player.css";
import { ArrowLeft, Box, Maximize, Repeat, ScrollText } from "lucide-preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Span } from "../../playback/types";
import { formatClock } from "../../ui/format";
import { IconButton } from "../../ui/icon-button";
import { mediaSignal } from "../../ui/media";
import { listenForShortcuts } from "../../ui/shortcuts";
import { replayKeys } from "../replay/keys";
import { Notices, Status } from "../replay/notices";
import { PANEL_NAMES } from "../replay/panels/selection";
import { Timeline } from "../replay/panels/timeline/timeline";
import { AgentPicker, HourPicker } from "../replay/pickers";
import { SidePanels } from "../replay/side-panels";
import { Split } from "../replay/split";
import { Stage } from "../replay/stage";
import type { Viewer } from "../replay/viewer";
import { FullReplay } from "./full-replay";
import type { Options } from "./options";
import type { Screen } from "./screen";

/** Too narrow for a panel beside the world, and too low for one under it. */
const cramped = mediaSignal("(max-width: 639px) and (orientation: landscape)");

interface Props {
  viewer: Viewer;
  screen: Screen;
  options: Options;
  onClose(): void;
}

/** The replay page's parts, in a frame that is a guest on someone else's page. */
export function EmbedPlayer({ viewer, screen, options, onClose }: Props) {
  const root = useRef<HTMLDivElement>(null);
  const { world, sides } = choosePanels(viewer, screen, options.panels);
  const takesTurns = cramped.value && world && sides.length > 0;
  const [reading, setReading] = useState(false);
  const { loop } = viewer.player;
  const loopsPart = `${loop.value}` !== `${restingLoop(viewer, options)}`;
  const stopLooping = () => {
    loop.value = restingLoop(viewer, options);
  };
  const { panel } = viewer.selection;
  const current = panel.value;
  useLayoutEffect(() => {
    if (sides.length > 0 && !sides.includes(current)) panel.value = sides[0];
  });
  useLayoutEffect(() => {
    const keys = replayKeys(viewer, () => {});
    const leaving = keys.Events.filter((shortcut) => shortcut.keys.includes("Escape"));
    const unloop = { keys: ["x"], does: "Stop looping", run: stopLooping };
    return listenForShortcuts([...keys.Playback, ...keys["Move in time"], ...leaving, unloop]);
  }, [viewer]);

  const showsSide = sides.length > 0 && (!takesTurns || reading);
  const stage = world && !(takesTurns && reading) && <Stage viewer={viewer} />;
  const side = showsSide && <SidePanels viewer={viewer} allowed={sides} />;
  const { notes, note_panels } = viewer.manifest;
  const isAboutWhatShows = (note: string) =>
    showsSide && (note_panels?.[note] ?? current) === current;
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
        {takesTurns && (
          <IconButton
            icon={reading ? Box : ScrollText}
            label={reading ? "Show the island" : `Show the ${current}`}
            onClick={() => setReading(!reading)}
          />
        )}
        {screen.fullReplay && <FullReplay path={screen.fullReplay} />}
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
      <Split first={side && stage} second={side || stage}>
        <Status viewer={viewer} />
      </Split>
      {screen.poster && loop.value && loopsPart && (
        <p class="embed-loop">
          <Repeat size={12} /> Looping {formatClock(loop.value[0])} – {formatClock(loop.value[1])}
          <button type="button" class="text-button" onClick={stopLooping}>
            Play the whole clip
          </button>
        </p>
      )}
      <Timeline player={viewer.player} zoom={viewer.zoom} selection={viewer.selection} />
    </div>
  );
}

/** The range that plays while the reader has chosen none. */
export function restingLoop({ manifest }: Viewer, { loop }: Options): Span | null {
  return loop ? [manifest.start ?? 0, manifest.duration] : null;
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
