import { render } from "preact";
import { GalleryEditor } from "../features/sharing/manage/gallery-editor";
import { pageData } from "../ui/page-data";

render(
  <GalleryEditor saved={pageData("gallery")} />,
  document.getElementById("app") as HTMLElement,
);
