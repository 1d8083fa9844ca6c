import "../ui/base.css";
import { render } from "preact";
import { ServerSource } from "../playback/server-source";
import { syncAddressBar } from "../replay/address-bar";
import { scriptHandle } from "../replay/handle";
import { readLink } from "../replay/link";
import { ReplayPage } from "../replay/replay-page";
import { Viewer } from "../replay/viewer";

const manifest = JSON.parse(document.getElementById("manifest")?.textContent ?? "");
const viewer = new Viewer(
  new ServerSource(manifest, location.href),
  readLink(location.search),
  (page) => ServerSource.load(`/api/v1${page}`, location.href),
);

Object.assign(window, { replayer: scriptHandle(viewer) });
render(<ReplayPage viewer={viewer} />, document.getElementById("app") as HTMLElement);
syncAddressBar(viewer);
