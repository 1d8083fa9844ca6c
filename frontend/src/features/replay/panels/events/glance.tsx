import "./glance.css";
import { batch, signal } from "@preact/signals";
import { Clapperboard } from "lucide-preact";
import type { Arrangement, Explanation, HourSummary } from "../../../../api/schema";
import type { Source } from "../../../../playback/source";
import { Chevron } from "../../../../ui/content/controls";
import { formatClock, formatCount, formatDuration } from "../../../../ui/format";
import { Picture } from "../../../thumbnails/picture";
import type { PanelProps } from "../selection";
import { chooseEvent, toggleHighlights } from "./choosing";
import { describeFirst, FirstIcon } from "./firsts";

/** It starts folded where it would crowd out the list. */
const unfolded = signal(matchMedia("(min-width: 901px) and (min-height: 640px)").matches);

export interface GlanceProps extends PanelProps {
  explanation: Explanation;
  /** Opens the hour a second time, for pictures, which must not move the playhead. */
  load(page: string): Promise<Source>;
}

/** The hour in a few figures and pictures. */
export function Glance(props: GlanceProps) {
  const { player, selection, explanation } = props;
  const { summary, highlights } = explanation;
  const length = highlights.reduce((sum, { t, end }) => sum + end - t, 0);
  const running = selection.highlight.value !== null;
  if (!summary) return null;

  return (
    <section class="glance" aria-label="The hour at a glance">
      <header>
        <button
          type="button"
          class="glance-title"
          aria-expanded={unfolded.value}
          title={summary.text}
          onClick={() => {
            unfolded.value = !unfolded.value;
          }}
        >
          <Chevron />
          <b>At a glance</b>
          {!unfolded.value && <span>{summary.text}</span>}
        </button>
        {highlights.length > 0 && (
          <button
            type="button"
            class="button"
            title={`Watch the best ${formatDuration(length)} of this hour (H)`}
            aria-pressed={running}
            onClick={() => toggleHighlights(player, selection)}
          >
            <Clapperboard size={14} /> Highlights
          </button>
        )}
      </header>
      {unfolded.value && (
        <div class="glance-body">
          <Figures summary={summary} onSeek={(t) => player.seek(t)} />
          <Pictures {...props} />
          <Firsts {...props} />
        </div>
      )}
    </section>
  );
}

function Figures({ summary, onSeek }: { summary: HourSummary; onSeek(t: number): void }) {
  const { tower, highest, most_blocks, distance } = summary;
  const figures = [
    { name: "Tallest tower", value: tower && formatCount(tower.blocks, "block"), t: tower?.t },
    { name: "Highest point", value: highest?.height.toFixed(1), t: highest?.t },
    { name: "Most blocks", value: most_blocks.toLocaleString("en") },
    { name: "Walked", value: Math.round(distance).toLocaleString("en") },
  ];
  return (
    <dl class="glance-figures">
      {figures.map(({ name, value, t }) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>
            {t === undefined ? (
              (value ?? "None")
            ) : (
              <button type="button" title={`Go to ${formatClock(t)}`} onClick={() => onSeek(t)}>
                {value}
              </button>
            )}
          </dd>
        </div>
      ))}
    </dl>
  );
}

function Pictures({ player, selection, load, explanation: { arrangements } }: GlanceProps) {
  function show({ t, end, box }: Arrangement): void {
    batch(() => {
      void player.seek((t + end) / 2);
      selection.framed.value = { box };
    });
  }
  if (arrangements.length === 0) return null;
  return (
    <ul class="glance-pictures" aria-label="What was built">
      {arrangements.map((arrangement, index) => (
        <li key={index}>
          <button type="button" title="Go and see it" onClick={() => show(arrangement)}>
            <Picture
              hourUrl={player.hour.value.manifest.url}
              arrangement={arrangement}
              open={load}
            />
            <time>
              {formatClock(arrangement.t)} – {formatClock(arrangement.end)}
            </time>
          </button>
        </li>
      ))}
    </ul>
  );
}

function Firsts({ player, selection, explanation: { firsts, events } }: GlanceProps) {
  if (firsts.length === 0) return null;
  return (
    <ul class="glance-firsts" aria-label="Firsts and records">
      {firsts.map((first) => {
        const event = events.find(({ id }) => id === first.event);
        return (
          <li key={first.text}>
            <button
              type="button"
              title={describeFirst(first)}
              onClick={() => (event ? chooseEvent(player, selection, event) : player.seek(first.t))}
            >
              <FirstIcon first={first} />
              {first.text}
              {first.scope === "agent" && <small>for this agent</small>}
            </button>
          </li>
        );
      })}
    </ul>
  );
}
