import "./totals.css";
import type { Total } from "../../api/schema";
import { formatExact, formatShort, inGroups } from "./figures";

interface Props {
  measures: Total[];
  chosen: Total;
  onChoose(key: string): void;
}

/** Every measure for the whole run. Choosing a row colours the heat map by it. */
export function Totals({ measures, chosen, onChoose }: Props) {
  return (
    <table class="totals">
      <thead>
        <tr>
          <th scope="col">Measure</th>
          <th scope="col">In all</th>
          <th scope="col">Median hour</th>
        </tr>
      </thead>
      {inGroups(measures).map(([group, members]) => (
        <tbody key={group}>
          {members.map(({ key, label, definition, value, median, unit, combination, partial }) => (
            <tr key={key}>
              <th scope="row">
                <label title={definition}>
                  <input
                    type="radio"
                    name="measure"
                    checked={key === chosen.key}
                    onChange={() => onChoose(key)}
                  />
                  {label}
                </label>
              </th>
              <td title={`${combination}: ${formatExact(value, unit, partial)}`}>
                {combination === "Largest" && value !== null && <small>max </small>}
                {formatShort(value, unit, partial)}
              </td>
              <td title={formatExact(median, unit, partial)}>
                {formatShort(median, unit, partial)}
              </td>
            </tr>
          ))}
        </tbody>
      ))}
    </table>
  );
}
