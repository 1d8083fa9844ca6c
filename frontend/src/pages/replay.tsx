import "../ui/base.css";
import { render } from "preact";
import { pageData } from "../api/page-data";
import { syncAddressBar } from "../features/replay/address-bar";
import { readLink } from "../features/replay/link";
import { ReplayPage } from "../features/replay/replay-page";
import { scriptHandle } from "../features/replay/script-handle";
import { Viewer } from "../features/replay/viewer";
import { ShareButton } from "../features/sharing/share-button";
import { ServerSource } from "../playback/server-source";

const viewer = new Viewer(
  new ServerSource(pageData("manifest"), location.href),
  readLink(location.search),
  ServerSource.ofPage,
);

Object.assign(window, { replayer: scriptHandle(viewer) });
render(
  <ReplayPage viewer={viewer} actions={<ShareButton viewer={viewer} />} />,
  document.getElementById("app") as HTMLElement,
);
syncAddressBar(viewer);
