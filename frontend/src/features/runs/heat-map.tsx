import "./shades.css";
import "./heat-map.css";
import { ArrowDown } from "lucide-preact";
import { useRef, useState } from "preact/hooks";
import type { Combined, RunFigures } from "../../api/schema";
import { pageUrl } from "../../api/urls";
import { formatExact, formatShort, largest } from "./figures";
import { type Cell, cellAfterKey, type Grid, type Row } from "./grid";
import { HourTooltip, type Hovered } from "./hour-tooltip";
import { Lines, LinesAxis, LinesKey } from "./lines";

/** With more columns than this, a cell has no room for its figure. */
const ROOMY_COLUMNS = 10;
/** Up to this many agents get taller cells, with figures in them if all of those fit. */
const FEW_AGENTS = 4;

interface Props {
  run: string;
  figures: RunFigures;
  grid: Grid;
  ranked: boolean;
  onRank(ranked: boolean): void;
}

/** A table of agents by hours. The line chart is its last row, so that their hours align. */
export function HeatMap({ run, figures, grid, ranked, onRank }: Props) {
  const { measure, columns, rows, scale } = grid;
  const { unit } = measure;
  const [hovered, setHovered] = useState<Hovered>();
  const [hoveredAgent, setHoveredAgent] = useState<string>();
  const [tabStop, setTabStop] = useState(0);
  const table = useRef<HTMLTableElement>(null);
  const isFirstTap = useRef(false);
  const roomy = columns.length <= ROOMY_COLUMNS;
  const few = rows.length <= FEW_AGENTS;
  const short = (cell: Cell) => formatShort(cell.value, unit, cell.partial);
  const letters = few
    ? largest(rows.flatMap(({ cells }) => cells.map((cell) => (cell ? short(cell).length : 0))))
    : 0;
  const most = largest(rows.map(({ value }) => value));
  const several = rows.length > 1;
  const hasShares = several && rows.some(({ share }) => share !== null);

  function onKeyDown(event: KeyboardEvent, cell: Cell): void {
    if (event.key === "Escape") setHovered(undefined);
    const next = event.altKey || event.metaKey ? undefined : cellAfterKey(grid, cell, event.key);
    if (!next) return;
    event.preventDefault();
    table.current?.querySelector<HTMLElement>(`[data-index="${next.index}"]`)?.focus();
  }

  const hourLink = (cell: Cell) => (
    <a
      class="heat-cell"
      href={pageUrl("replay", { run, ...cell })}
      aria-label={`${figures.names[cell.agent].title}, hour ${cell.hour}: ${formatExact(cell.value, unit, cell.partial)}`}
      tabIndex={cell.index === tabStop ? 0 : -1}
      data-index={cell.index}
      data-shade={cell.value === null ? "unknown" : scale.shade(cell.value)}
      onPointerEnter={({ pointerType, currentTarget: element }) => {
        if (pointerType !== "touch") setHovered({ cell, element });
      }}
      onPointerLeave={({ pointerType }) => pointerType !== "touch" && setHovered(undefined)}
      onPointerDown={({ pointerType }) => {
        isFirstTap.current = pointerType === "touch" && hovered?.cell.index !== cell.index;
      }}
      onClick={(event) => {
        // A finger cannot hover, so its first tap shows the figures.
        if (!isFirstTap.current) return;
        isFirstTap.current = false;
        event.preventDefault();
        event.currentTarget.focus();
        setHovered({ cell, element: event.currentTarget, touched: true });
      }}
      onFocus={({ currentTarget: element }) => {
        setTabStop(cell.index);
        setHovered({ cell, element });
      }}
      onBlur={() => setHovered(undefined)}
      onKeyDown={(event) => onKeyDown(event, cell)}
    >
      {(roomy || few) && <span class="heat-figure">{short(cell)}</span>}
    </a>
  );

  const agentRow = (row: Row) => (
    <tr
      key={row.agent}
      onPointerEnter={() => setHoveredAgent(row.agent)}
      onPointerLeave={() => setHoveredAgent(undefined)}
    >
      <th scope="row" class="heat-name">
        <a href={pageUrl("agent", { run, agent: row.agent })} title={row.title}>
          {row.title}
        </a>
      </th>
      {row.cells.map((cell, x) => (
        <td key={columns[x]}>{cell ? hourLink(cell) : <span class="heat-cell missing" />}</td>
      ))}
      <td class="heat-total" title={formatExact(row.value, unit, row.partial)}>
        {formatShort(row.value, unit, row.partial)}
      </td>
      {several && (
        <td class="heat-extra shares">
          <span class="heat-share">
            <span class="bar" style={{ "--part": most ? (row.value ?? 0) / most : 0 }} />
            {hasShares && <span>{formatExact(row.share, "share")}</span>}
          </span>
        </td>
      )}
      <td class="heat-extra">{formatShort(row.median, unit, row.partial)}</td>
      <td class="heat-extra">{formatShort(row.mean, unit, row.partial)}</td>
    </tr>
  );

  const agent = hovered?.cell.agent ?? hoveredAgent;
  return (
    <div class="heat-map">
      <div class="scroll-x">
        <table
          ref={table}
          class={`${roomy ? "roomy" : ""} ${few ? "few" : ""} ${several ? "" : "alone"}`}
          style={{ "--columns": columns.length, "--letters": letters }}
          aria-label="Agents by hours"
        >
          <thead>
            <tr>
              <th scope="col" class="heat-name">
                Hour
              </th>
              {columns.map((hour) => (
                <th key={hour} scope="col" class={hour === hovered?.cell.hour ? "hovered" : ""}>
                  {hour}
                </th>
              ))}
              <th scope="col" class="heat-total" aria-sort={ranked ? "descending" : undefined}>
                {several ? (
                  <button type="button" title="Rank the agents" onClick={() => onRank(!ranked)}>
                    <ArrowDown size={12} />
                    {measure.combination}
                  </button>
                ) : (
                  measure.combination
                )}
              </th>
              {several && (
                <th scope="col" class="heat-extra shares">
                  <span class={hasShares ? "" : "visually-hidden"}>Share</span>
                </th>
              )}
              <th scope="col" class="heat-extra">
                Median
              </th>
              <th scope="col" class="heat-extra">
                Mean
              </th>
            </tr>
          </thead>
          <tbody>{rows.map(agentRow)}</tbody>
          <tfoot>
            {several && (
              <tr class="heat-all">
                <th scope="row" class="heat-name">
                  All
                </th>
                {measure.columns.map((column, x) => (
                  <td key={columns[x]} title={formatExact(column.value, unit, column.partial)}>
                    <ColumnFigure grid={grid} {...column} roomy={roomy} />
                  </td>
                ))}
                <td class="heat-total">{formatShort(measure.value, unit, measure.partial)}</td>
                <td class="heat-extra shares" />
                <td class="heat-extra">{formatShort(measure.median, unit, measure.partial)}</td>
                <td class="heat-extra">{formatShort(measure.mean, unit, measure.partial)}</td>
              </tr>
            )}
            {columns.length > 1 && (
              <tr class="heat-lines">
                <td class="heat-name">
                  <LinesAxis grid={grid} />
                </td>
                <td colSpan={columns.length}>
                  <Lines grid={grid} agent={agent} hour={hovered?.cell.hour} />
                </td>
                <td class="heat-total" />
                {several && <td class="heat-extra shares" />}
                <td class="heat-extra" />
                <td class="heat-extra" />
              </tr>
            )}
          </tfoot>
        </table>
      </div>
      {columns.length > 1 && several && <LinesKey grid={grid} agent={agent} />}
      {hovered && <HourTooltip {...hovered} figures={figures} grid={grid} />}
    </div>
  );
}

/** All agents' figure for one hour: written out where there is room, and else as a bar. */
function ColumnFigure({ grid, value, partial, roomy }: Combined & { grid: Grid; roomy: boolean }) {
  const { columns, unit } = grid.measure;
  if (roomy) return <>{formatShort(value, unit, partial)}</>;
  const part = value ? value / largest(columns.map((column) => column.value)) : 0;
  return (
    <span class="heat-column" style={{ "--part": part }}>
      <span class="visually-hidden">{formatExact(value, unit, partial)}</span>
    </span>
  );
}
