import { render } from "preact";
import { ClipsPage } from "../share/manage/clips-page";

render(<ClipsPage />, document.getElementById("app") as HTMLElement);
