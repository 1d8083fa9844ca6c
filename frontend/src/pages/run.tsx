import { render } from "preact";
import { pageData } from "../api/page-data";
import { refreshLiveMarks } from "../features/runs/live-marks";
import { RunOverview } from "../features/runs/run-overview";
import { Settings } from "../features/runs/settings";

refreshLiveMarks();

const overview = document.getElementById("overview");
if (overview) render(<RunOverview {...pageData("figures")} />, overview);

const settings = document.getElementById("settings");
if (settings) render(<Settings {...pageData("managed")} />, settings);
