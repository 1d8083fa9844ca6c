import "../ui/base.css";
import { render } from "preact";
import { syncAddressBar } from "../features/replay/address-bar";
import { scriptHandle } from "../features/replay/handle";
import { readLink } from "../features/replay/link";
import { ReplayPage } from "../features/replay/replay-page";
import { Viewer } from "../features/replay/viewer";
import { ServerSource } from "../playback/server-source";
import { pageData } from "../ui/page-data";

const viewer = new Viewer(
  new ServerSource(pageData("manifest"), location.href),
  readLink(location.search),
  (page) => ServerSource.load(`/api/v1${page}`, location.href),
);

Object.assign(window, { replayer: scriptHandle(viewer) });
render(<ReplayPage viewer={viewer} />, document.getElementById("app") as HTMLElement);
syncAddressBar(viewer);
