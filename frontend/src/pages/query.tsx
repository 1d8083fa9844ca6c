import { render } from "preact";
import { pageData } from "../api/page-data";
import { QueryPage } from "../features/query/query-page";

render(<QueryPage {...pageData("querying")} />, document.getElementById("query") as HTMLElement);
