import "./totals.css";
import type { Total } from "../../api/schema";
import { formatExact, formatShort, inGroups } from "./figures";

interface Props {
  measures: Total[];
  chosen: Total;
  /** By key: what to show for a measure that has no figures yet. */
  statuses: Record<string, string | undefined>;
  onChoose(key: string): void;
}

/** Every measure for the whole run. Choosing a row colours the heat map by it. */
export function Totals({ measures, chosen, statuses, onChoose }: Props) {
  return (
    <table class="totals">
      <thead>
        <tr>
          <th scope="col">Measure</th>
          <th scope="col">In all</th>
          <th scope="col" title="The median hour">
            Median
          </th>
          <th scope="col" title="The mean of the hours">
            Mean
          </th>
        </tr>
      </thead>
      {inGroups(measures).map(([group, members]) => (
        <tbody key={group}>
          {members.map((total) => (
            <tr key={total.key}>
              <th scope="row">
                <label title={total.definition}>
                  <input
                    type="radio"
                    name="measure"
                    checked={total.key === chosen.key}
                    onChange={() => onChoose(total.key)}
                  />
                  {total.label}
                </label>
              </th>
              {statuses[total.key] ? (
                <td colSpan={3}>{statuses[total.key]}</td>
              ) : (
                <Figures {...total} />
              )}
            </tr>
          ))}
        </tbody>
      ))}
    </table>
  );
}

function Figures({ value, median, mean, unit, combination, partial }: Total) {
  return (
    <>
      <td title={`${combination}: ${formatExact(value, unit, partial)}`}>
        {combination === "Largest" && value !== null && <small>max </small>}
        {formatShort(value, unit, partial)}
      </td>
      <td title={formatExact(median, unit, partial)}>{formatShort(median, unit, partial)}</td>
      <td title={formatExact(mean, unit, partial)}>{formatShort(mean, unit, partial)}</td>
    </>
  );
}
