import { render } from "preact";
import { type Overview, RunOverview } from "../features/runs/run-overview";
import { type Managed, Settings } from "../features/runs/settings";
import { mountPictures } from "../features/thumbnails/picture";
import { pageData } from "../ui/page-data";

const overview = document.getElementById("overview");
if (overview) render(<RunOverview {...pageData<Overview>("figures")} />, overview);

const settings = document.getElementById("settings");
if (settings) render(<Settings {...pageData<Managed>("managed")} />, settings);

mountPictures(document);
