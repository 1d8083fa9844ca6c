import "../ui/live.css";
import { render } from "preact";
import { pageData } from "../api/page-data";
import { WorthALook } from "../features/alerts/worth-a-look";
import { RunOverview } from "../features/runs/run-overview";
import { Settings } from "../features/runs/settings";
import { keepPageUp } from "../ui/keep-up";

let updates = 0;

function showFigures(): void {
  const overview = document.getElementById("overview");
  if (!overview) return;
  const figures = pageData("figures");
  render(
    <>
      <RunOverview {...figures} />
      <WorthALook run={figures.name} updates={updates++} />
    </>,
    overview,
  );
}

showFigures();
keepPageUp(showFigures);

const settings = document.getElementById("settings");
if (settings) render(<Settings {...pageData("managed")} />, settings);
