import "./top-bar.css";
import { useSignal } from "@preact/signals";
import { Check, ChevronLeft, ChevronRight, Keyboard, Link } from "lucide-preact";
import { SearchBox } from "../search/search-box";
import { IconButton } from "../ui/icon-button";
import { Picker } from "../ui/picker";
import { addressOf, readLink } from "./link";
import type { Viewer } from "./viewer";

const CONFIRM_MS = 1600;

export function TopBar({ viewer, onHelp }: { viewer: Viewer; onHelp(): void }) {
  const { run, agent, agents, hour } = viewer.manifest;
  return (
    <header class="topbar">
      <a class="brand" href="/" aria-label="Replayer library">
        <span>Replayer</span>
      </a>
      <nav class="crumbs" aria-label="Run, agent and hour">
        <a href={run.url}>{run.title}</a>
        <div>
          <Picker
            label="Agent"
            options={agents}
            value={agents.find(({ url }) => url === agent.url) ?? { ...agent, hours: [hour] }}
            format={({ name }) => name}
            onPick={(other) => viewer.openAgent(other)}
          />
        </div>
        <div class="hour-crumb">
          <IconButton
            icon={ChevronLeft}
            label="Previous hour"
            shortcut="Shift+P"
            disabled={viewer.neighbour(-1) === undefined}
            onClick={() => viewer.openNeighbour(-1)}
          />
          <Picker
            label="Hour"
            options={viewer.hours}
            value={hour}
            format={(number) => `Hour ${number}`}
            onPick={(number) => viewer.openHour(number)}
          />
          <IconButton
            icon={ChevronRight}
            label="Next hour"
            shortcut="Shift+N"
            disabled={viewer.neighbour(1) === undefined}
            onClick={() => viewer.openNeighbour(1)}
          />
        </div>
      </nav>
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
        <CopyLink viewer={viewer} />
      </div>
    </header>
  );
}

/** Another run is left to the browser, since the address and the page belong to this one. */
function openInPlace(viewer: Viewer, url: string): boolean {
  const { pathname, search } = new URL(url, location.href);
  if (!pathname.startsWith(`${viewer.manifest.run.url}/`)) return false;
  const { camera, pose } = viewer.link;
  viewer.player.pause();
  void viewer.open(pathname, { ...readLink(search), camera, pose });
  return true;
}

function CopyLink({ viewer }: { viewer: Viewer }) {
  const copied = useSignal(false);

  async function copy(): Promise<void> {
    const { href } = addressOf(viewer.manifest.url, viewer.link);
    try {
      await navigator.clipboard.writeText(href);
    } catch {
      // Pages served over plain HTTP have no clipboard.
      prompt("Copy this link", href);
      return;
    }
    copied.value = true;
    setTimeout(() => {
      copied.value = false;
    }, CONFIRM_MS);
  }

  return (
    <button
      type="button"
      class="button copy-link"
      title="Copy a link to this moment"
      onClick={copy}
    >
      {copied.value ? <Check size={14} /> : <Link size={14} />}
      <span aria-live="polite">{copied.value ? "Copied" : "Copy link"}</span>
    </button>
  );
}
