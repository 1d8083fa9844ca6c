import "./line-list.css";
import { useMemo } from "preact/hooks";
import { Marked } from "../content/code";
import { LongList } from "../content/long-list";
import { blockHeight, LONGEST_BLOCK } from "../content/text";
import { escapePattern } from "../ui/strings";
import { explain, hourOf, type Line, timeOf, type Version } from "./file";

export interface NumberedLine extends Line {
  number: number;
}

export function filterLines(lines: Line[], filter: string): NumberedLine[] {
  const pattern = patternOf(filter);
  const numbered = lines.map((line, index) => ({ ...line, number: index + 1 }));
  return filter ? numbered.filter(({ text }) => text.search(pattern) >= 0) : numbered;
}

function patternOf(filter: string): RegExp {
  return new RegExp(escapePattern(filter), "giu");
}

interface Props {
  label: string;
  lines: NumberedLine[];
  versions: Version[];
  filter: string;
}

const heightOf = ({ text }: Line) =>
  blockHeight({ start: 0, end: Math.min(text.length, LONGEST_BLOCK) / 2, line: 0, lines: 1 });

/** Lines beside the version that added them and, if they are gone, the one that removed them. */
export function LineList({ label, lines, versions, filter }: Props) {
  const pattern = useMemo(() => patternOf(filter), [filter]);
  return (
    <LongList class="code line-list" label={label} items={lines} heightOf={heightOf}>
      {({ text, added, removed, number }, index) => {
        const before = lines[index - 1];
        const continues = before?.added === added && before.removed === removed;
        const found = filter ? [...text.matchAll(pattern)] : [];
        const marks = found.map(({ index: start, 0: match }) => ({
          start,
          end: start + match.length,
          class: "found",
        }));
        return (
          <div
            class={`traced-line ${continues ? "continues" : ""}`}
            style={{ "--newness": (added + 1) / versions.length }}
          >
            <Stamp verb="Added" version={versions[added]} />
            {removed !== null && <Stamp verb="Removed" version={versions[removed]} />}
            <div class="code-line" data-number={removed === null ? number : undefined}>
              <span class="code-text">
                <Marked text={text} marks={marks} start={0} end={text.length} />
              </span>
            </div>
          </div>
        );
      }}
    </LongList>
  );
}

function Stamp({ verb, version }: { verb: "Added" | "Removed"; version: Version }) {
  return (
    <a
      class={`stamp ${verb.toLowerCase()}`}
      href={version.url}
      title={explain(version)}
      aria-label={`${verb}: ${hourOf(version)}, ${timeOf(version)}`}
    >
      <b>{hourOf(version)}</b> <span>{timeOf(version)}</span>
    </a>
  );
}
