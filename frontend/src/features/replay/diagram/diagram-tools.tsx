import "./diagram.css";
import { effect } from "@preact/signals";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { DiagramView } from "../../../scene/diagram/diagram-view";
import type { IslandView } from "../../../scene/island-view";
import { useLoadable } from "../../../ui/async";
import type { Viewer } from "../viewer";
import { DiagramBar } from "./diagram-bar";
import { GhostBar } from "./ghost-bar";
import { GhostHour } from "./ghost-hour";
import { diagramOf, loadMovements } from "./load-diagram";

/** Draws the diagram and the ghost, with a bar for each. Import it only once one is asked for. */
export function DiagramTools({ viewer, view }: { viewer: Viewer; view: IslandView }) {
  const { playback, selection, manifest, load } = viewer;
  const [span, parts, choice] = [
    selection.diagram.value,
    selection.diagramParts.value,
    selection.ghost.value,
  ];

  const movements = useLoadable(
    span ? async (signal) => loadMovements(await load(manifest.url), span, signal) : undefined,
    [manifest, `${span}`],
  );
  const diagram = useMemo(
    () => (movements.value ? diagramOf(movements.value, parts) : null),
    [movements.value, parts],
  );

  const ghostHour = useLoadable(
    choice
      ? async (signal) => {
          const opened = await GhostHour.open(manifest, choice, load);
          // The signal ends when another hour is chosen, or the ghost is closed.
          if (signal.aborted) opened.hour.close();
          else signal.addEventListener("abort", () => opened.hour.close());
          return opened;
        }
      : undefined,
    [manifest, choice?.agent, choice?.hour],
  );

  const diagramView = useMemo(
    () => new DiagramView(view, playback.frame, () => buttonsOver(viewer)),
    [view],
  );
  useLayoutEffect(() => () => diagramView.dispose(), [diagramView]);
  useLayoutEffect(
    () =>
      effect(() => {
        void [playback.frames.value, ghostHour.value?.hour.arrivals.value];
        const speed = playback.playing.value ? playback.speed.value : 0;
        const ghost = choice && ghostHour.value?.at(playback.frame.t, choice, speed);
        diagramView.show(diagram, ghost ?? null);
      }),
    [diagramView, diagram, ghostHour, choice],
  );

  return (
    <div class="diagram-bars">
      {span && <DiagramBar viewer={viewer} span={span} diagram={diagram} loading={movements} />}
      {choice && <GhostBar viewer={viewer} choice={choice} loading={ghostHour} />}
    </div>
  );
}

function buttonsOver({ island }: Viewer): Element[] {
  return [...(island.element.parentElement?.querySelectorAll(".island-buttons") ?? [])];
}
