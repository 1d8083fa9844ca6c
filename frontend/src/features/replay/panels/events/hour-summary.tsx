import "./hour-summary.css";
import { batch, signal } from "@preact/signals";
import { Clapperboard } from "lucide-preact";
import type { Arrangement, Explanation, HourSummary } from "../../../../api/schema";
import type { Source } from "../../../../playback/source";
import { Chevron } from "../../../../ui/content/controls";
import { formatClock, formatCount, formatDuration } from "../../../../ui/format";
import { Picture } from "../../../thumbnails/picture";
import type { PanelProps } from "../selection";
import { chooseEvent, toggleHighlights } from "./choose-event";
import { describeFirst, FirstIcon } from "./firsts";

/** It starts folded where it would crowd out the list. */
const unfolded = signal(matchMedia("(min-width: 901px) and (min-height: 640px)").matches);

export interface HourSummaryProps extends PanelProps {
  explanation: Explanation;
  /** Opens the hour a second time, for pictures, which must not move the playhead. */
  load(page: string): Promise<Source>;
}

/** The hour in a few figures and pictures. */
export function HourSummaryView(props: HourSummaryProps) {
  const { playback, selection, explanation } = props;
  const { summary, highlights } = explanation;
  const length = highlights.reduce((sum, { t, end }) => sum + end - t, 0);
  const running = selection.highlight.value !== null;
  if (!summary) return null;

  return (
    <section class="hour-summary" aria-label="The hour at a glance">
      <header>
        <button
          type="button"
          class="hour-summary-title"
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
            onClick={() => toggleHighlights(playback, selection)}
          >
            <Clapperboard size={14} /> Highlights
          </button>
        )}
      </header>
      {unfolded.value && (
        <div class="hour-summary-body">
          <Figures summary={summary} onSeek={(t) => playback.seek(t)} />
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
    { name: "Highest point", value: highest && `${highest.height.toFixed(1)} m`, t: highest?.t },
    { name: "Most blocks", value: most_blocks.toLocaleString("en") },
    { name: "Walked", value: `${Math.round(distance).toLocaleString("en")} m` },
  ];
  return (
    <dl class="hour-summary-figures">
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

function Pictures({ playback, selection, load, explanation: { arrangements } }: HourSummaryProps) {
  function show({ t, end, box }: Arrangement): void {
    batch(() => {
      void playback.seek((t + end) / 2);
      selection.framed.value = { box };
    });
  }
  if (arrangements.length === 0) return null;
  return (
    <ul class="hour-summary-pictures" aria-label="What was built">
      {arrangements.map((arrangement, index) => (
        <li key={index}>
          <button type="button" title="Go to this build" onClick={() => show(arrangement)}>
            <Picture
              hourUrl={playback.hour.value.manifest.url}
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

function Firsts({ playback, selection, explanation: { firsts, events } }: HourSummaryProps) {
  if (firsts.length === 0) return null;
  return (
    <ul class="hour-summary-firsts" aria-label="Firsts and records">
      {firsts.map((first) => {
        const event = events.find(({ id }) => id === first.event);
        return (
          <li key={first.text}>
            <button
              type="button"
              title={describeFirst(first)}
              onClick={() =>
                event ? chooseEvent(playback, selection, event) : playback.seek(first.t)
              }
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
