import "../ui/base.css";
import { render } from "preact";
import { ServerSource } from "../playback/server-source";
import { syncAddressBar } from "../replay/address-bar";
import { scriptHandle } from "../replay/handle";
import { readLink } from "../replay/link";
import { ReplayPage } from "../replay/replay-page";
import { Viewer } from "../replay/viewer";
import { pageData } from "../ui/page-data";

const viewer = new Viewer(
  new ServerSource(pageData("manifest"), location.href),
  readLink(location.search),
  (page) => ServerSource.load(`/api/v1${page}`, location.href),
);

Object.assign(window, { replayer: scriptHandle(viewer) });
render(<ReplayPage viewer={viewer} />, document.getElementById("app") as HTMLElement);
syncAddressBar(viewer);
