import "./side-panels.css";
import {
  FolderOpen,
  type LucideIcon,
  MessageCircle,
  NotebookPen,
  ScrollText,
  Zap,
} from "lucide-preact";
import { useMemo } from "preact/hooks";
import { IconButton } from "../../ui/icon-button";
import { Tabs } from "../../ui/tabs";
import { AgentSwitcher } from "./agent-switcher";
import { PANEL_NAMES, type PanelName } from "./panels/selection";
import type { Viewer } from "./viewer";

const TABS: Record<PanelName, { title: string; icon: LucideIcon }> = {
  transcript: { title: "Transcript", icon: ScrollText },
  workspace: { title: "Workspace", icon: FolderOpen },
  chat: { title: "Chat", icon: MessageCircle },
  events: { title: "Events", icon: Zap },
  notes: { title: "Notes", icon: NotebookPen },
};

interface Props {
  viewer: Viewer;
  /** The panels that may be offered, if the hour has anything for them. */
  allowed?: readonly PanelName[];
}

export function SidePanels({ viewer, allowed = PANEL_NAMES }: Props) {
  const { panel, notes } = viewer.selection;
  const panels = viewer.panels.value;
  const overview = viewer.playback.hour.value.overview.value;
  const hasChat = overview ? overview.chat.length > 0 : panel.value === "chat";
  const offered = {
    transcript: true,
    workspace: true,
    chat: hasChat,
    events: viewer.manifest.world,
    notes:
      notes.items.value.length > 0 ||
      notes.title.value ||
      (panel.value === "notes" && notes.may.add),
  };
  const names = allowed.filter((name) => offered[name]);
  const current = names.includes(panel.value) ? panel.value : names[0];
  // A visited panel stays mounted behind the others, which keeps its scroll position.
  const visited = useMemo(() => new Set<PanelName>(), [viewer.manifest]).add(current);

  return (
    <div class="side-panels">
      <Tabs
        label="Panels"
        names={names}
        current={current}
        labels={TABS}
        onPick={(name) => {
          panel.value = name;
        }}
      />
      {/* Once there is a Notes panel, its tab takes this place and the panel has the button. */}
      {notes.may.add && !offered.notes && (
        <IconButton
          icon={NotebookPen}
          label="Add a note"
          shortcut="M"
          class="add-note"
          onClick={() => {
            notes.dialog.value = "new";
          }}
        />
      )}
      {(current === "transcript" || current === "workspace") && (
        <AgentSwitcher viewer={viewer} offersAll={current === "transcript"} />
      )}
      <div class="panel-stack">
        {names
          .filter((name) => visited.has(name))
          .map((name) => (
            <div
              key={name}
              id={name === current ? "side-panel" : undefined}
              role="tabpanel"
              aria-labelledby={`${name}-tab`}
              inert={name !== current}
            >
              <Panel viewer={viewer} name={name} />
            </div>
          ))}
      </div>
      {typeof panels === "object" && (
        <panels.HighlightCaption
          playback={viewer.playback}
          selection={viewer.selection}
          scene={viewer.island.element}
        />
      )}
    </div>
  );
}

function Panel({ viewer, name }: { viewer: Viewer; name: PanelName }) {
  const panels = viewer.panels.value;
  if (panels === "loading") return <p class="empty delayed">Loading…</p>;
  if (panels === "failed") {
    return <p class="empty">This panel did not load. Reload the page to try again.</p>;
  }
  const { playback, selection, otherAgents, manifest } = viewer;
  const key = `${manifest.url} ${manifest.revision}`;
  if (name === "transcript") {
    const otherHours = otherAgents.hours;
    return (
      <panels.transcript
        key={`${key} ${otherHours?.length}`}
        {...{ playback, selection, otherHours }}
      />
    );
  }
  if (name === "events")
    return <panels.events key={key} {...{ playback, selection }} load={viewer.load} />;
  const View = panels[name];
  return <View key={key} playback={playback} selection={selection} />;
}
