import "./island-pane.css";
import { useSignal, useSignalEffect } from "@preact/signals";
import {
  Eye,
  Footprints,
  type LucideIcon,
  Map as MapIcon,
  MonitorOff,
  Orbit,
  Play,
} from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { CAMERA_MODES } from "../../api/constants";
import type { CameraMode } from "../../playback/types";
import { useLoadable } from "../../ui/async";
import { formatClock } from "../../ui/format";
import { DiagramButtons } from "./diagram/diagram-buttons";
import type { Island } from "./island";
import type { Viewer } from "./viewer";

const CAMERAS: Record<CameraMode, { label: string; icon: LucideIcon }> = {
  orbit: { label: "Orbit", icon: Orbit },
  follow: { label: "Follow", icon: Footprints },
  eyes: { label: "Eyes", icon: Eye },
  top: { label: "Top", icon: MapIcon },
};

const FAILURES = {
  webgl: "It needs WebGL, which this browser lacks or has turned off.",
  download: "The 3D view did not load. Reload the page to try again.",
};

/** The island, and what floats over it. */
export function IslandPane({ viewer }: { viewer: Viewer }) {
  const { island } = viewer;
  const pane = useRef<HTMLElement>(null);
  useLayoutEffect(() => pane.current?.prepend(island.element), [island]);

  const failure = island.failure.value;
  return (
    <section ref={pane} class="island-pane" aria-label="Island">
      {failure ? (
        <div class="empty">
          <MonitorOff size={24} />
          <strong>The island cannot be drawn</strong>
          <p>{FAILURES[failure]}</p>
          <p>The transcript, the workspace and the timeline still work.</p>
        </div>
      ) : (
        <>
          <div class="island-toolbar">
            <CameraSwitcher island={island} />
            <Tools viewer={viewer} />
          </div>
          <StartButton viewer={viewer} />
          <DiagramSlot viewer={viewer} />
        </>
      )}
    </section>
  );
}

/** The inspector, whose code loads once the first frame is drawn. */
function Tools({ viewer }: { viewer: Viewer }) {
  const load = () => viewer.presented.then(() => import("./panels/inspector/inspector"));
  const code = useLoadable(load, [viewer]).value;
  const view = viewer.island.view.value;
  if (!code || !view) return null;
  return (
    <code.Inspector playback={viewer.playback} selection={viewer.selection} view={view}>
      <DiagramButtons viewer={viewer} />
    </code.Inspector>
  );
}

/** The diagram and the ghost, whose code loads only once one is asked for. */
function DiagramSlot({ viewer }: { viewer: Viewer }) {
  const { diagram, ghost } = viewer.selection;
  const wanted = diagram.value !== null || ghost.value !== null;
  const load = () => viewer.presented.then(() => import("./diagram/diagram-tools"));
  const code = useLoadable(wanted ? load : undefined, [viewer, wanted]).value;
  const view = viewer.island.view.value;
  return code && view ? <code.DiagramTools viewer={viewer} view={view} /> : null;
}

function CameraSwitcher({ island: { camera } }: { island: Island }) {
  return (
    <fieldset class="island-buttons" aria-label="Camera">
      {CAMERA_MODES.map((mode) => {
        const { label, icon: Icon } = CAMERAS[mode];
        return (
          <button
            key={mode}
            type="button"
            class="icon-button"
            aria-label={label}
            aria-pressed={camera.value === mode}
            title={`${label} camera (C)`}
            onClick={() => {
              camera.value = mode;
            }}
          >
            <Icon size={14} />
            <span>{label}</span>
          </button>
        );
      })}
    </fieldset>
  );
}

/** A large Play button, shown until the user first plays or seeks. */
function StartButton({ viewer }: { viewer: Viewer }) {
  const { playback } = viewer;
  const start = useSignal<number | null>(null);
  useLayoutEffect(() => {
    const show = () => {
      start.value = playback.time.peek();
    };
    viewer.ready.then(show, () => {});
  }, [viewer]);
  useSignalEffect(() => {
    if (start.value === null) return;
    if (playback.playing.value || playback.time.value !== start.value) start.value = null;
  });

  if (start.value === null) return null;
  const midway = start.value > 0 && start.value < viewer.manifest.duration;
  return (
    <button type="button" class="button primary start-button" onClick={() => playback.play()}>
      <Play size={16} fill="currentColor" />
      {midway ? `Watch from ${formatClock(start.value)}` : "Watch this hour"}
    </button>
  );
}
