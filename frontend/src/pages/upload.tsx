import { render } from "preact";
import { pageData } from "../api/page-data";
import { UploadPage } from "../features/upload/upload-page";
import { Uploads } from "../features/upload/uploads";

const uploads = new Uploads(pageData("destinations"));
void uploads.loadEarlier();

addEventListener("beforeunload", (event) => {
  if (uploads.all.value.some((upload) => upload.sending.value)) event.preventDefault();
});
render(<UploadPage uploads={uploads} />, document.getElementById("app") as HTMLElement);
