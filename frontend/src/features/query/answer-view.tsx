import "./answer-view.css";
import { useMemo } from "preact/hooks";
import type { Answer } from "./answer";
import { AnswerHeatMap } from "./answer-heat-map";
import { AnswerTable } from "./answer-table";
import { Chart } from "./chart";
import { figureOf } from "./figure";
import type { View } from "./view";

interface Props {
  answer: Answer;
  view: View;
  /** The run that the rows are from, if they do not say. */
  run?: string;
}

/** An answer as a table, bars, lines or a heat map. It has no controls, and belongs in a `.section-card`. */
export function AnswerView({ answer, view, run }: Props) {
  const figure = useMemo(() => figureOf(answer, view, run), [answer, view, run]);
  if (!answer.rows.length) return <p class="answer-message">No rows.</p>;
  if (figure.obstacle) return <p class="answer-message">{figure.obstacle}</p>;
  if (figure.hours) return <AnswerHeatMap hours={figure.hours} column={figure.view.y} />;
  if (figure.points) return <Chart points={figure.points} view={figure.view} />;
  return <AnswerTable answer={answer} run={run} />;
}
