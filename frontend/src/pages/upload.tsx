import { render } from "preact";
import { UploadPage } from "../upload/upload-page";
import { Uploads } from "../upload/uploads";

const { runs, chosen } = JSON.parse(document.getElementById("destinations")?.textContent ?? "");
const uploads = new Uploads(runs, chosen);
void uploads.loadEarlier();

addEventListener("beforeunload", (event) => {
  if (uploads.all.value.some((upload) => upload.sending.value)) event.preventDefault();
});
render(<UploadPage uploads={uploads} />, document.getElementById("app") as HTMLElement);
