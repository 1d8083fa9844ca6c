import "./top-bar.css";
import { ChevronLeft, ChevronRight, Keyboard } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { pageUrl } from "../../api/urls";
import { showControlCharacters } from "../../ui/control-characters";
import { IconButton } from "../../ui/icon-button";
import { SearchBox } from "../search/search-box";
import { readLink } from "./link";
import { AgentPicker, HourPicker } from "./pickers";
import type { Viewer } from "./viewer";

interface Props {
  viewer: Viewer;
  actions: ComponentChildren;
  onHelp(): void;
}

export function TopBar({ viewer, actions, onHelp }: Props) {
  const { run, agent, hour } = viewer.manifest;
  const title = showControlCharacters(viewer.selection.notes.title.value);
  return (
    <header class="topbar">
      <a class="brand" href={pageUrl("library")} aria-label="Replayer library">
        <span>Replayer</span>
      </a>
      <nav class="crumbs" aria-label="Run, agent and hour">
        <a href={run.url}>{run.title}</a>
        <div>
          <AgentPicker viewer={viewer} />
        </div>
        <div class="hour-crumb">
          <IconButton
            icon={ChevronLeft}
            label="Previous hour"
            shortcut="Shift+P"
            disabled={viewer.neighbour(-1) === undefined}
            onClick={() => viewer.openNeighbour(-1)}
          />
          <HourPicker viewer={viewer} />
          <IconButton
            icon={ChevronRight}
            label="Next hour"
            shortcut="Shift+N"
            disabled={viewer.neighbour(1) === undefined}
            onClick={() => viewer.openNeighbour(1)}
          />
        </div>
      </nav>
      {title && (
        <span class="hour-title wide-only" title={title}>
          {title}
        </span>
      )}
      {run.scripted && (
        <span class="chip" title="A script made this run. No model played it.">
          Scripted demo
        </span>
      )}
      <div class="topbar-actions">
        <SearchBox
          run={run.name}
          agent={agent.name}
          hour={hour}
          onHits={(times) => {
            viewer.selection.hits.value = times;
          }}
          onOpen={(url) => openInPlace(viewer, url)}
        />
        <IconButton
          icon={Keyboard}
          label="Keyboard shortcuts"
          shortcut="?"
          class="wide-only"
          onClick={onHelp}
        />
        {actions}
      </div>
    </header>
  );
}

/** Another run is left to the browser, since the address and the page belong to this one. */
function openInPlace(viewer: Viewer, url: string): boolean {
  const { pathname, search } = new URL(url, location.href);
  if (!pathname.startsWith(`${viewer.manifest.run.url}/`)) return false;
  void viewer.jump(pathname, readLink(search));
  return true;
}
