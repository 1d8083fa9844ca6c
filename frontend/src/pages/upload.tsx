import { render } from "preact";
import { pageData } from "../ui/page-data";
import type { ManagedRun } from "../upload/api";
import { UploadPage } from "../upload/upload-page";
import { Uploads } from "../upload/uploads";

const uploads = new Uploads(pageData<ManagedRun[]>("destinations"));
void uploads.loadEarlier();

addEventListener("beforeunload", (event) => {
  if (uploads.all.value.some((upload) => upload.sending.value)) event.preventDefault();
});
render(<UploadPage uploads={uploads} />, document.getElementById("app") as HTMLElement);
