import { render } from "preact";
import type { ManagedRun } from "../features/upload/api";
import { UploadPage } from "../features/upload/upload-page";
import { Uploads } from "../features/upload/uploads";
import { pageData } from "../ui/page-data";

const uploads = new Uploads(pageData<ManagedRun[]>("destinations"));
void uploads.loadEarlier();

addEventListener("beforeunload", (event) => {
  if (uploads.all.value.some((upload) => upload.sending.value)) event.preventDefault();
});
render(<UploadPage uploads={uploads} />, document.getElementById("app") as HTMLElement);
