import "./answer-view.css";
import { AnswerHeatMap } from "./answer-heat-map";
import { AnswerTable } from "./answer-table";
import { Chart } from "./chart";
import type { Figure } from "./figure";

/** An answer as a table, bars, lines or a heat map. */
export function AnswerView({ figure }: { figure: Figure }) {
  const { answer, run } = figure;
  if (!answer.rows.length) return <p class="answer-message">No rows.</p>;
  if (figure.obstacle) return <p class="answer-message">{figure.obstacle}</p>;
  if (figure.hours) return <AnswerHeatMap hours={figure.hours} column={figure.view.y} />;
  if (figure.points) return <Chart points={figure.points} view={figure.view} />;
  return <AnswerTable answer={answer} run={run} />;
}
