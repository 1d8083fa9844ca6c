import { Ghost, Route } from "lucide-preact";
import { useLayoutEffect } from "preact/hooks";
import { toMillisecond } from "../../../playback/playback";
import { IconButton } from "../../../ui/icon-button";
import type { Viewer } from "../viewer";
import { openDiagram, toggleDiagram } from "./toggle-diagram";

/** The toolbar's buttons for a diagram and a ghost. The code of both loads on the first click. */
export function DiagramButtons({ viewer }: { viewer: Viewer }) {
  const { playback, selection, manifest } = viewer;
  const other = otherHour(viewer);
  useLayoutEffect(() => {
    selection.diagramOfEvent.value = (event) => openDiagram(viewer, event);
    return () => {
      selection.diagramOfEvent.value = null;
    };
  }, [viewer]);
  function toggleGhost(): void {
    const at = toMillisecond(playback.time.peek());
    selection.ghost.value = selection.ghost.value || !other ? null : { ...other, from: at, at };
  }
  return (
    <>
      <IconButton
        icon={Route}
        label="Before and after"
        shortcut="B"
        aria-pressed={selection.diagram.value !== null}
        onClick={() => toggleDiagram(viewer)}
      />
      {other && manifest.start === undefined && (
        <IconButton
          icon={Ghost}
          label="Show another hour as a ghost"
          aria-pressed={selection.ghost.value !== null}
          onClick={toggleGhost}
        />
      )}
    </>
  );
}

/** The hour that a ghost first comes from: the one before or after, or else another agent's. */
function otherHour(viewer: Viewer): { agent: string; hour: number } | undefined {
  const { agent, agents } = viewer.manifest;
  const hour = viewer.neighbour(-1) ?? viewer.neighbour(1);
  if (hour !== undefined) return { agent: agent.name, hour };
  const other = agents.find(({ name }) => name !== agent.name);
  return other && { agent: other.name, hour: other.hours[0] };
}
