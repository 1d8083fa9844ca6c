import { render } from "preact";
import { ClipsPage } from "../features/sharing/manage/clips-page";

render(<ClipsPage />, document.getElementById("app") as HTMLElement);
