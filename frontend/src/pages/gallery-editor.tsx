import { render } from "preact";
import { GalleryEditor } from "../embed/manage/gallery-editor";

const saved = JSON.parse(document.getElementById("gallery")?.textContent ?? "");
render(<GalleryEditor saved={saved} />, document.getElementById("app") as HTMLElement);
