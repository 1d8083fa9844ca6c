import { useMemo, useState } from "preact/hooks";
import { layOut } from "../runs/grid";
import { HeatMap } from "../runs/heat-map";
import { Legend } from "../runs/legend";
import { asText } from "./answer";
import { asFigures, type HourValue } from "./heat-data";

interface Props {
  hours: HourValue[];
  column: string;
}

/** The run page's heat map, once for each run in the answer. */
export function AnswerHeatMap({ hours, column }: Props) {
  const runs = [...new Set(hours.map(({ run }) => run))];
  return (
    <>
      {runs.map((run) => (
        <div key={run} class="answer-heat-map">
          {runs.length > 1 && <h3>{asText(run)}</h3>}
          <RunMap run={run} hours={hours} column={column} />
        </div>
      ))}
    </>
  );
}

function RunMap({ run, hours, column }: Props & { run: string }) {
  const [ranked, setRanked] = useState(false);
  const figures = useMemo(() => {
    const own = hours.filter((hour) => hour.run === run);
    return asFigures(own, column);
  }, [run, hours, column]);
  const grid = layOut(figures, figures.measures[0], ranked);
  return (
    <>
      <Legend grid={grid} />
      <HeatMap run={run} figures={figures} grid={grid} ranked={ranked} onRank={setRanked} />
    </>
  );
}
