import { Focus, Route, Table2, X } from "lucide-preact";
import { useState } from "preact/hooks";
import { displacement } from "../../../playback/journeys";
import type { Span } from "../../../playback/types";
import type { Diagram } from "../../../scene/diagram/diagram";
import { formatClock, formatCount } from "../../../ui/format";
import { IconButton } from "../../../ui/icon-button";
import { formatNumber } from "../panels/inspector/facts";
import { DIAGRAM_PARTS, type DiagramPart, type Selection } from "../panels/selection";
import type { Viewer } from "../viewer";

const PART_LABELS: Record<DiagramPart, string> = {
  starts: "Where things began",
  paths: "Paths",
  distances: "Distances",
  names: "Mesas’ names",
  scale: "Scale bar",
  agents: "Agents’ moves",
  new: "Things that appeared",
};

interface Props {
  viewer: Viewer;
  span: Span;
  diagram: Diagram | null;
  loading: { busy: boolean; error?: string };
}

export function DiagramBar({ viewer, span, diagram, loading }: Props) {
  const { selection, island } = viewer;
  const [unfolded, setUnfolded] = useState(false);
  const moved = diagram && `${formatCount(diagram.journeys.length, "thing")} moved`;
  const range = (diagram?.span ?? span).map((t) => formatClock(t, 1)).join(" – ");
  function reframe(): void {
    if (island.camera.value !== "orbit") island.camera.value = "top";
    island.pose.value = null;
  }
  return (
    <section class="diagram-bar" aria-label="Before and after" aria-busy={loading.busy}>
      <Route size={14} />
      <p role="status" title={loading.error}>
        {loading.error ?? `${range} · ${moved ?? "Loading…"}`}
      </p>
      <IconButton icon={Focus} label="Fit the figure" onClick={reframe} />
      <IconButton
        icon={Table2}
        label="Distances and options"
        aria-expanded={unfolded}
        onClick={() => setUnfolded(!unfolded)}
      />
      <IconButton
        icon={X}
        label="Close the figure"
        onClick={() => {
          selection.diagram.value = null;
        }}
      />
      {unfolded && (
        <div class="diagram-details">
          <Parts selection={selection} />
          {diagram && diagram.journeys.length > 0 && <Distances diagram={diagram} />}
        </div>
      )}
    </section>
  );
}

function Parts({ selection: { diagramParts } }: { selection: Selection }) {
  const shows = (part: DiagramPart) => diagramParts.value.includes(part);
  function toggle(changed: DiagramPart): void {
    diagramParts.value = DIAGRAM_PARTS.filter((part) => shows(part) !== (part === changed));
  }
  return (
    <fieldset aria-label="Show">
      {DIAGRAM_PARTS.map((part) => (
        <label key={part} class="checkbox">
          <input type="checkbox" checked={shows(part)} onChange={() => toggle(part)} />
          {PART_LABELS[part]}
        </label>
      ))}
    </fieldset>
  );
}

function Distances({ diagram: { journeys, names } }: { diagram: Diagram }) {
  return (
    <table aria-label="Distances">
      <thead>
        <tr>
          <th>Name</th>
          <th>Over the ground, m</th>
          <th>Rise, m</th>
        </tr>
      </thead>
      <tbody>
        {journeys.map((journey) => {
          const { distance, rise } = displacement(journey);
          return (
            <tr key={journey.entity}>
              <td>{names.get(journey.entity) ?? `#${journey.entity}`}</td>
              <td>{formatNumber(distance)}</td>
              <td>{formatNumber(rise)}</td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
