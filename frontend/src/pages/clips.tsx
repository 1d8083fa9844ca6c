import { render } from "preact";
import { ClipsPage } from "../embed/manage/clips-page";

render(<ClipsPage />, document.getElementById("app") as HTMLElement);
