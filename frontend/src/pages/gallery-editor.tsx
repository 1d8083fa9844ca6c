import { render } from "preact";
import { GalleryEditor } from "../share/manage/gallery-editor";
import { pageData } from "../ui/page-data";

render(
  <GalleryEditor saved={pageData("gallery")} />,
  document.getElementById("app") as HTMLElement,
);
