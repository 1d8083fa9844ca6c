import { render } from "preact";
import { pageData } from "../api/page-data";
import { HistoryPage } from "../features/file-history/history-page";

render(<HistoryPage file={pageData("file")} />, document.getElementById("history") as HTMLElement);
