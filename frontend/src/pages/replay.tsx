import "../ui/base.css";
import { render } from "preact";
import { pageData } from "../api/page-data";
import { syncAddressBar } from "../features/replay/address-bar";
import { LazyNoteWriter } from "../features/replay/lazy-note-writer";
import { readLink } from "../features/replay/link";
import { ReplayPage } from "../features/replay/replay-page";
import { scriptHandle } from "../features/replay/script-handle";
import { Viewer } from "../features/replay/viewer";
import { ShareButton } from "../features/sharing/share-button";
import { ServerSource } from "../playback/server-source";

const viewer = new Viewer(
  new ServerSource(pageData("manifest"), location.href, true),
  readLink(location.search),
  ServerSource.following,
);

const { personal, signed_in, may_manage } = pageData("access");
viewer.selection.notes.may = { add: personal || signed_in, title: may_manage, share: !personal };

Object.assign(window, { replayer: scriptHandle(viewer) });
render(
  <>
    <ReplayPage viewer={viewer} actions={<ShareButton viewer={viewer} />} />
    <LazyNoteWriter viewer={viewer} />
  </>,
  document.getElementById("app") as HTMLElement,
);
syncAddressBar(viewer);
