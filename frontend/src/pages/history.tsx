import { render } from "preact";
import { HistoryPage } from "../features/file-history/history-page";
import { pageData } from "../ui/page-data";

render(<HistoryPage file={pageData("file")} />, document.getElementById("history") as HTMLElement);
