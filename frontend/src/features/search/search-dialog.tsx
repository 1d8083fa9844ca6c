import "./search-dialog.css";
import { Maximize2, X } from "lucide-preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { api } from "../../api/client";
import { pageUrl } from "../../api/urls";
import { useLoadable } from "../../ui/async";
import { IconButton } from "../../ui/icon-button";
import { useKeepUp } from "../../ui/keep-up";
import { pushHit, putSearchInAddress } from "./dialog-address";
import {
  hasTerms,
  inScope,
  isSameScope,
  readSearchQuery,
  type Scope,
  scopesAround,
  writeSearchQuery,
} from "./search-query";
import { SearchView } from "./search-view";

const MOMENTS_DELAY_MS = 120;

export interface SearchProps extends Scope {
  /** Receives the moments of the hits in the open hour, whenever they change. */
  onHits?(times: number[]): void;
  /** May open a hit without a page load, and returns whether it did. */
  onOpen?(url: string): boolean;
}

interface Props extends SearchProps {
  open: boolean;
  /** The initial search, as a query string. */
  first: string;
  text: string;
  onText(text: string): void;
  onClose(): void;
}

export function SearchDialog({ run, agent, hour, open, first, text, ...events }: Props) {
  const { onHits, onOpen, onText, onClose } = events;
  const dialog = useRef<HTMLDialogElement>(null);
  // The scope is kept by name, so that "This hour" follows the replay into the next.
  const scopes = scopesAround({ run, agent, hour });
  const [asked, setAsked] = useState(() => readSearchQuery(first));
  const [scope, setScope] = useState(() =>
    first ? [...scopes].find(([, place]) => isSameScope(place, asked))?.[0] : undefined,
  );
  const chosen = scope ?? (agent ? "This agent" : run ? "This run" : "Everything");
  const search = inScope({ ...asked, q: text }, scopes.get(chosen));
  const query = writeSearchQuery(search);
  useEffect(() => {
    if (open) putSearchInAddress(query);
  }, [open, query]);

  const { only: _, ...here } = inScope(search, { run, agent, hour });
  const marks = onHits && hour !== undefined && hasTerms(search);
  const moments = useLoadable(
    marks
      ? (signal) => api("get", "/api/v1/search/moments", { params: { query: here }, signal })
      : undefined,
    [marks && writeSearchQuery(here)],
    MOMENTS_DELAY_MS,
  );
  useKeepUp(run, moments.refresh, !marks);
  const times = moments.busy ? undefined : moments.value?.items;
  useEffect(() => onHits?.(times ?? []), [times]);

  useLayoutEffect(() => {
    if (!open) return dialog.current?.close();
    dialog.current?.showModal();
    // The first time, the user may be in the middle of a word.
    if (dialog.current?.dataset.used) dialog.current.querySelector("input")?.select();
    dialog.current?.setAttribute("data-used", "true");
  }, [open]);

  /** A hit gets a history entry even in this hour, so that Back returns to the search. */
  function openHit(url: string): boolean {
    putSearchInAddress(query);
    if (!onOpen) return false;
    pushHit(url);
    if (onOpen(url)) onClose();
    else location.reload();
    return true;
  }

  return (
    <dialog ref={dialog} class="search-dialog" aria-label="Search" closedby="any" onClose={onClose}>
      <SearchView
        search={search}
        scopes={scopes}
        onScope={(name) => {
          setScope(name);
          setAsked({ ...asked, only: undefined });
        }}
        onChange={(next) => {
          onText(next.q);
          setAsked(next);
        }}
        onOpen={openHit}
        hidden={!open}
      >
        <a
          class="icon-button"
          href={pageUrl("search", null, query)}
          aria-label="Open as a page"
          title="Open as a page"
        >
          <Maximize2 size={14} />
        </a>
        <IconButton icon={X} label="Close" shortcut="Esc" onClick={onClose} />
      </SearchView>
    </dialog>
  );
}
