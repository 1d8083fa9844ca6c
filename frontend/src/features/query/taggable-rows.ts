import { placeOf, type Taggable } from "../notes/places";
import { type Answer, asText, momentUrl } from "./answer";

/** A row's other columns are shown while it is being tagged. */
const IN_THE_LINK = ["run", "agent", "hour", "url", "t"];

/** The rows that open a place in an hour. */
export function taggableRows(answer: Answer, onlyRun?: string): Taggable[] {
  return answer.rows.flatMap((row) => {
    const url = momentUrl(answer, row, onlyRun);
    if (!url || !placeOf(url)) return [];
    const lines = answer.columns.flatMap((name, place) =>
      IN_THE_LINK.includes(name) || row[place] === null ? [] : `${name}: ${asText(row[place])}`,
    );
    return [{ url, snippet: lines.join("\n") }];
  });
}
