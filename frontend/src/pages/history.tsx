import { render } from "preact";
import { HistoryPage } from "../history/history-page";

const file = JSON.parse(document.getElementById("file")?.textContent ?? "");
render(<HistoryPage file={file} />, document.getElementById("history") as HTMLElement);
