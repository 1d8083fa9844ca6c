import { useMemo } from "preact/hooks";
import { pageUrl } from "../../api/urls";
import { useAction } from "../../ui/async";
import { Choice } from "../../ui/content/controls";
import { ErrorNotice } from "../../ui/error-notice";
import { formatCount } from "../../ui/format";
import { Picker } from "../../ui/picker";
import { saveFile } from "../../ui/saving";
import { AddToPost } from "../add-to-post/add-to-post";
import { SaveAsMeasure } from "../measures/save-as-measure";
import { TagThese } from "../notes/tag-these";
import { fitsInAddress } from "./address";
import { type Answer, asText } from "./answer";
import { AnswerView } from "./answer-view";
import { columnChoices } from "./chart-data";
import { FILE_WIDTH_PX, pngFile, svgFile } from "./chart-files";
import { drawFigure, type Figure, figureOf } from "./figure";
import { answerFile } from "./requests";
import { taggableRows } from "./taggable-rows";
import { ALL_FIGURES, ROW_COUNT, VIEW_KINDS, type View, writeQuestion } from "./view";

const VIEW_LABELS = ["Table", "Bars", "Lines", "Heat map"];

interface Props {
  query: string;
  answer: Answer & { truncated: boolean };
  view: View;
  run?: string;
  downloadRows: number;
  onView(view: View): void;
}

/** An answer, with the ways to show it, save it and build on it. */
export function AnswerCard({ query, answer, view, run, downloadRows, onView }: Props) {
  const figure = useMemo(() => figureOf(answer, view, run), [answer, view, run]);
  const choices = useMemo(() => columnChoices(answer), [answer]);
  const taggable = useMemo(() => taggableRows(answer, run), [answer, run]);
  const saving = useAction();
  const { columns, rows, truncated } = answer;
  const isByHour = columns.includes("agent") && columns.includes("hour");
  // The link names a chart's columns, so that a post shows the same ones.
  const shown = { query, view: view.kind === "table" ? view : figure.view };
  const link = run
    ? pageUrl("run_query", { run }, writeQuestion(shown))
    : pageUrl("sql", null, writeQuestion(shown));
  const files: Record<string, () => Promise<Blob>> = {
    CSV: () => answerFile("csv", query, run),
    Parquet: () => answerFile("parquet", query, run),
  };
  if (figure.points?.length || figure.hours) {
    files.SVG = async () => svgFile(await drawFigure(figure, FILE_WIDTH_PX));
    files.PNG = async () => pngFile(await drawFigure(figure, FILE_WIDTH_PX));
  }
  const save = (format: string) =>
    saving.run(async () => saveFile(await files[format](), `answer.${format.toLowerCase()}`));

  return (
    <section class="section-card answer-card" aria-label="Answer">
      <header>
        <h2>
          {truncated && "First "}
          {formatCount(rows.length, "row")}
        </h2>
        <Choice
          options={VIEW_LABELS}
          chosen={VIEW_LABELS[VIEW_KINDS.indexOf(view.kind)]}
          onChoose={(label) => onView({ ...view, kind: VIEW_KINDS[VIEW_LABELS.indexOf(label)] })}
        />
      </header>
      {truncated && (
        <p class="notice">
          The query has more rows than this page shows or draws. CSV and Parquet hold up to{" "}
          {formatCount(downloadRows, "row")}.
        </p>
      )}
      {view.kind !== "table" && rows.length > 0 && (
        <ColumnPickers
          view={figure.view}
          choices={choices}
          onPick={(change) => onView({ ...view, ...change })}
        />
      )}
      <AnswerView figure={figure} />
      <ErrorNotice>{saving.error}</ErrorNotice>
      <footer>
        <span class="answer-files" aria-busy={saving.busy}>
          {Object.keys(files).map((format) => (
            <button
              key={format}
              type="button"
              class="small-link"
              aria-label={`Download ${format}`}
              onClick={() => save(format)}
            >
              {format}
            </button>
          ))}
        </span>
        {isByHour && choices.figures.length > 0 && (
          <SaveAsMeasure query={query} columns={choices.figures} shown={figure.view.y} run={run} />
        )}
        <TagThese count={taggable.length} load={async () => taggable} />
        {fitsInAddress(shown) && <AddToPost links={{ "The answer": link }} />}
      </footer>
    </section>
  );
}

interface PickerProps {
  view: Figure["view"];
  choices: ReturnType<typeof columnChoices>;
  onPick(change: Partial<View>): void;
}

function ColumnPickers({ view, choices, onPick }: PickerProps) {
  const name = (column: string) =>
    column === ALL_FIGURES ? "All figures" : column ? asText(column) : "None";
  const picker = (key: "x" | "y" | "by", label: string, options: string[]) => (
    <span>
      <span aria-hidden="true">{label}</span>
      <Picker
        label={label}
        options={options}
        value={view[key]}
        format={name}
        onPick={(column) => onPick({ [key]: column })}
      />
    </span>
  );
  const hasAxes = view.kind !== "heatmap";
  const offersAll = hasAxes && (choices.figures.length > 1 || view.y === ALL_FIGURES);
  return (
    <div class="column-pickers">
      {picker("y", "Show", [...choices.y, ...(offersAll ? [ALL_FIGURES] : []), ROW_COUNT])}
      {hasAxes && picker("x", "For each", choices.x)}
      {hasAxes && view.y !== ALL_FIGURES && picker("by", "Colour by", ["", ...choices.by])}
      {!hasAxes && <span>Rows of the same hour are added up.</span>}
    </div>
  );
}
