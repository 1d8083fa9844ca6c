import type { Total } from "../../api/schema";
import { formatExact, formatShort } from "./figures";

interface Props {
  total: Total;
  agents: string[];
  /** The agents' figures in all of the compared runs, so that their dots share one scale. */
  everyone: (number | null)[];
}

/** From the lowest agent to the highest, with a dot for each. */
export function Spread({ total, agents, everyone }: Props) {
  const known = total.agents.flatMap(({ value, partial }, place) =>
    value === null ? [] : [{ value, partial, agent: agents[place] }],
  );
  if (known.length < 2) return <>–</>;
  known.sort((a, b) => a.value - b.value);
  const [lowest, highest] = [known[0], known[known.length - 1]].map(({ value, partial }) =>
    formatShort(value, total.unit, partial),
  );
  const all = everyone.map((value) => value ?? 0);
  const [left, right] = [Math.min(0, ...all), Math.max(0, ...all)];
  const described = known.map(
    ({ agent, value, partial }) => `${agent}: ${formatExact(value, total.unit, partial)}`,
  );
  return (
    <span class="spread" title={described.join("\n")}>
      <span>{lowest === highest ? lowest : `${lowest} to ${highest}`}</span>
      <span class="spread-dots">
        {known.map(({ value }, place) => (
          <span key={place} style={{ "--part": (value - left) / (right - left || 1) }} />
        ))}
      </span>
    </span>
  );
}
