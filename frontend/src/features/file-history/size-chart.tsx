import "./size-chart.css";
import { useMemo, useState } from "preact/hooks";
import type { AgentFile } from "../../api/schema";
import { formatBytes, formatCount } from "../../ui/format";
import { hourOf, timeOf } from "./file";

const MOST_LABELS = 12;
/** Up to this many hours have room for the word as well as the number. */
const MOST_NAMED = 6;
const MOST_DOTS = 120;
/** The share of the height, in percent, that the largest version reaches. */
const PEAK = 88;

interface Props {
  file: AgentFile;
  chosen: number;
  onChoose(version: number): void;
}

/** The file's size through the hours, each as wide as the next. A click picks a version. */
export function SizeChart({ file, chosen, onChoose }: Props) {
  const { versions } = file;
  const { slots, points, largest } = useMemo(() => layOut(file), [file]);
  const [hovered, setHovered] = useState<number>();
  const shown = hovered ?? chosen;
  const steps = `M${points[0].x} 100${points.map(({ x, y }) => `H${x}V${y}`).join("")}H100`;
  const every = Math.ceil(slots.length / MOST_LABELS);

  function nearest({ currentTarget, clientX }: MouseEvent): number {
    const { left, width } = (currentTarget as Element).getBoundingClientRect();
    const away = (index: number) => Math.abs(points[index].x - ((clientX - left) / width) * 100);
    return points.reduce((best, _, index) => (away(index) <= away(best) ? index : best), 0);
  }

  function onKeyDown({ key }: KeyboardEvent): void {
    const next = chosen + ({ ArrowLeft: -1, ArrowRight: 1 }[key] ?? 0);
    if (next !== chosen && versions[next]) onChoose(next);
  }

  const version = versions[shown];
  const reading = `${hourOf(version)}, ${timeOf(version)}`;
  return (
    <figure class="size-chart">
      <figcaption>
        <strong>{version.blob ? formatBytes(version.size) : "Deleted"}</strong>
        <span>{reading}</span>
        <span>
          {formatCount(versions.length, "version")} · largest {formatBytes(largest)}
        </span>
      </figcaption>
      <div
        role="slider"
        tabIndex={0}
        aria-label="Version"
        aria-valuemin={1}
        aria-valuemax={versions.length}
        aria-valuenow={chosen + 1}
        aria-valuetext={reading}
        onPointerMove={(event) => setHovered(nearest(event))}
        onPointerLeave={() => setHovered(undefined)}
        onClick={(event) => onChoose(nearest(event))}
        onKeyDown={onKeyDown}
      >
        <ol>
          {slots.map((hour, index) => (
            <li key={index} class={hour === null ? "missing" : undefined}>
              {index % every === 0 && (
                <span>{hour && (slots.length > MOST_NAMED ? hour : `Hour ${hour}`)}</span>
              )}
            </li>
          ))}
        </ol>
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
          <path class="area" d={`${steps}V100Z`} />
          <path class="line" d={steps} />
        </svg>
        {points.map(
          ({ x, y }, index) =>
            (points.length <= MOST_DOTS || index === shown || index === chosen) && (
              <i
                key={index}
                class={index === chosen || index === shown ? "chosen" : undefined}
                style={{ left: `${x}%`, top: `${y}%` }}
              />
            ),
        )}
      </div>
    </figure>
  );
}

/** Consecutive missing hours take one slot, which is null. */
function layOut({ hours, versions }: AgentFile) {
  const slots = hours.flatMap(({ hour }, index) =>
    index > 0 && hours[index - 1].hour < hour - 1 ? [null, hour] : [hour],
  );
  const durations = new Map(hours.map(({ hour, duration }) => [hour, duration]));
  const largest = versions.reduce((most, { size }) => Math.max(most, size), 0);
  const points = versions.map(({ hour, seen_at, size }) => ({
    x: ((slots.indexOf(hour) + seen_at / (durations.get(hour) || 1)) / slots.length) * 100,
    y: 100 - (size / (largest || 1)) * PEAK,
  }));
  return { slots, points, largest };
}
