import { render } from "preact";
import { pageData } from "../api/page-data";
import { WorthALook } from "../features/alerts/worth-a-look";
import { refreshLiveMarks } from "../features/runs/live-marks";
import { RunOverview } from "../features/runs/run-overview";
import { Settings } from "../features/runs/settings";

refreshLiveMarks();

const overview = document.getElementById("overview");
if (overview) {
  const figures = pageData("figures");
  render(
    <>
      <RunOverview {...figures} />
      <WorthALook run={figures.name} />
    </>,
    overview,
  );
}

const settings = document.getElementById("settings");
if (settings) render(<Settings {...pageData("managed")} />, settings);
