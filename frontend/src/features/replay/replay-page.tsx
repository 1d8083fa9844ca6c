import "./replay-page.css";
import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { listenForShortcuts } from "../../ui/shortcuts";
import { IslandPane } from "./island-pane";
import { KeyHelp } from "./key-help";
import { replayKeys } from "./keys";
import { LiveBadge, LiveNotice } from "./live-badge";
import { Notices, Status } from "./notices";
import { Timeline } from "./panels/timeline/timeline";
import { SidePanels } from "./side-panels";
import { Split } from "./split";
import { TopBar } from "./top-bar";
import type { Viewer } from "./viewer";

/** `actions` are buttons of other features, for the top bar. */
export function ReplayPage({ viewer, actions }: { viewer: Viewer; actions: ComponentChildren }) {
  const helpOpen = useSignal(false);
  const showHelp = () => {
    helpOpen.value = true;
  };
  const keys = useMemo(() => replayKeys(viewer, showHelp), [viewer]);
  useLayoutEffect(() => listenForShortcuts(Object.values(keys).flat()), [keys]);

  const { agent, hour, world } = viewer.manifest;
  return (
    <div class="replay">
      <TopBar viewer={viewer} actions={actions} onHelp={showHelp} />
      <main>
        <h1 class="visually-hidden">
          {agent.title ?? agent.name}, hour {hour}
        </h1>
        <Notices viewer={viewer}>
          <LiveNotice viewer={viewer} />
        </Notices>
        <Split
          first={world && <IslandPane viewer={viewer} />}
          second={<SidePanels viewer={viewer} />}
          showsFiles={viewer.selection.panel.value === "workspace"}
        >
          <Status viewer={viewer} />
        </Split>
        <Timeline playback={viewer.playback} zoom={viewer.zoom} selection={viewer.selection}>
          <LiveBadge viewer={viewer} />
        </Timeline>
      </main>
      <KeyHelp keys={keys} open={helpOpen} />
    </div>
  );
}
