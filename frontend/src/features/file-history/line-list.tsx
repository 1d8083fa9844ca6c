import "./line-list.css";
import type { Revision, TracedLine } from "../../api/schema";
import { StyledText } from "../../ui/content/code";
import { Chevron } from "../../ui/content/controls";
import { findMatches } from "../../ui/content/find-matches";
import { LongList } from "../../ui/content/long-list";
import { blockHeight, LONGEST_BLOCK } from "../../ui/content/text";
import { formatCount } from "../../ui/format";
import { originOf } from "./file";
import { VersionLink } from "./version-link";
import { Wordings } from "./wordings";

interface NumberedLine extends TracedLine {
  number: number;
}

export function filterLines(lines: TracedLine[], filter: string): NumberedLine[] {
  const numbered = lines.map((line, index) => ({ ...line, number: index + 1 }));
  return filter.trim() ? numbered.filter(({ text }) => findMatches(text, filter).length) : numbered;
}

interface Props {
  label: string;
  lines: NumberedLine[];
  versions: Revision[];
  filter: string;
  /** The numbers of the lines whose wordings are shown. */
  unfolded: number[];
  onUnfold(numbers: number[]): void;
}

const heightOf = ({ text }: TracedLine) =>
  blockHeight({ start: 0, end: Math.min(text.length, LONGEST_BLOCK) / 2, line: 0, lines: 1 });

/** Lines beside the version that added them and, if they are gone, the one that removed them. */
export function LineList({ label, lines, versions, filter, unfolded, onUnfold }: Props) {
  return (
    <LongList class="code line-list" label={label} items={lines} heightOf={heightOf}>
      {(line, index) => {
        const { text, added, call, removed, number, wordings } = line;
        const before = lines[index - 1];
        const continues =
          before?.added === added &&
          before.removed === removed &&
          before.call?.entry === call?.entry &&
          !unfolded.includes(before.number);
        const open = unfolded.includes(number);
        return (
          <>
            <div
              class={`traced-line ${continues ? "continues" : ""}`}
              style={{ "--newness": (added + 1) / versions.length }}
            >
              <VersionLink verb="Added" version={originOf(line, versions)} />
              {removed !== null && <VersionLink verb="Removed" version={versions[removed]} />}
              <div class="code-line" data-number={removed === null ? number : undefined}>
                <span class="code-text">
                  <StyledText
                    text={text}
                    found={findMatches(text, filter)}
                    start={0}
                    end={text.length}
                  />
                  {wordings && (
                    <button
                      type="button"
                      class="text-button reworded"
                      aria-expanded={open}
                      onClick={() =>
                        onUnfold(
                          open
                            ? unfolded.filter((other) => other !== number)
                            : [...unfolded, number],
                        )
                      }
                    >
                      <Chevron />
                      {formatCount(wordings.length - 1, "earlier wording")}
                    </button>
                  )}
                </span>
              </div>
            </div>
            {open && wordings && <Wordings wordings={wordings} versions={versions} />}
          </>
        );
      }}
    </LongList>
  );
}
