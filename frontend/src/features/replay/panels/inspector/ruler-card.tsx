import { Ruler, X } from "lucide-preact";
import { distance } from "../../../../playback/distance";
import type { Vec3 } from "../../../../playback/types";
import { IconButton } from "../../../../ui/icon-button";
import { formatNumber } from "./facts";
import type { Inspection } from "./inspection";

const HINTS = ["Click a point in the scene.", "Click a second point.", "Click to measure again."];

export function RulerCard({ inspection }: { inspection: Inspection }) {
  const ruler = inspection.ruler.value;
  return (
    <section class="inspector-card" aria-label="Measurement">
      <header>
        <Ruler size={14} />
        <h2>Measure</h2>
        <IconButton
          icon={X}
          label="Stop measuring"
          shortcut="Esc"
          onClick={() => inspection.dismiss()}
        />
      </header>
      {ruler && <Lengths {...ruler} />}
      <p role="status">{HINTS[inspection.selection.measured.value?.length ?? 0]}</p>
    </section>
  );
}

function Lengths({ from, to }: { from: Vec3; to: Vec3 }) {
  const rows = {
    Distance: [distance(from, to)],
    Height: [to[1] - from[1]],
    Horizontal: [Math.hypot(to[0] - from[0], to[2] - from[2])],
    From: from,
    To: to,
  };
  return (
    <dl class="lengths">
      {Object.entries(rows).map(([name, values]) => (
        <div key={name}>
          <dt>{name}</dt>
          {values.map((value, axis) => (
            <dd key={axis}>
              {formatNumber(value)}
              {values.length === 1 && " m"}
            </dd>
          ))}
        </div>
      ))}
    </dl>
  );
}
