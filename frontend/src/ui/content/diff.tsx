import { useMemo, useState } from "preact/hooks";
import { formatCount } from "../format";
import { StyledText } from "./code";
import type { DiffLine } from "./compare";
import { LoadingOrError } from "./controls";
import { LongList } from "./long-list";
import { blockHeight, LINE_HEIGHT, startsLine } from "./text";
import "./diff.css";
import { useLoadable } from "../async";

/** Unchanged lines shown on each side of a change. */
const CONTEXT = 3;
const TAGS = { same: "div", added: "ins", removed: "del" } as const;

/** Unchanged lines left out, from the index `first`. */
interface Gap {
  kind: "gap";
  first: number;
  count: number;
}

interface Props {
  before: string;
  after: string;
  /** Both texts are whole files, so their line numbers mean something. */
  numbered?: boolean;
}

export function Diff({ before, after, numbered }: Props) {
  const diff = useLoadable(
    async () => (await import("./compare")).compare(before, after),
    [before, after],
  );
  const lines = diff.value;
  const [opened, setOpened] = useState<readonly number[]>([]);
  const rows = useMemo(() => lines && withGaps(lines, opened), [lines, opened]);
  if (!rows) return <LoadingOrError on={diff} />;
  if (rows.length === 0) return <p class="diff-gap">The file is empty.</p>;

  return (
    <LongList
      class={`code diff ${numbered ? "numbered" : ""}`}
      label="Diff"
      items={rows}
      heightOf={rowHeight}
    >
      {(row) => {
        if (row.kind === "gap") {
          return (
            <button
              type="button"
              class="diff-gap"
              onClick={() => setOpened([...opened, row.first])}
            >
              Show {formatCount(row.count, "unchanged line")}
            </button>
          );
        }
        const Tag = TAGS[row.kind];
        return (
          <Tag
            class="code-line"
            data-number={startsLine(row.text, row.start) ? row.line : undefined}
          >
            <span class="code-text">
              <StyledText {...row} />
            </span>
          </Tag>
        );
      }}
    </LongList>
  );
}

function rowHeight(row: DiffLine | Gap): number {
  return row.kind === "gap" ? LINE_HEIGHT : blockHeight(row);
}

function withGaps(lines: readonly DiffLine[], opened: readonly number[]): (DiffLine | Gap)[] {
  const rows: (DiffLine | Gap)[][] = [];
  let shownFrom = 0;
  for (let start = 0, end = 0; start < lines.length; start = ++end) {
    while (lines[end]?.kind === "same") end++;
    const first = start === 0 ? 0 : start + CONTEXT;
    const count = (end === lines.length ? end : end - CONTEXT) - first;
    if (count < 2 || opened.includes(first)) continue;
    rows.push(lines.slice(shownFrom, first), [{ kind: "gap", first, count }]);
    shownFrom = first + count;
  }
  return [...rows, lines.slice(shownFrom)].flat();
}
