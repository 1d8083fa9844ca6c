import { render } from "preact";
import { pageData } from "../api/page-data";
import { GalleryEditor } from "../features/sharing/manage/gallery-editor";

render(
  <GalleryEditor saved={pageData("gallery")} />,
  document.getElementById("app") as HTMLElement,
);
