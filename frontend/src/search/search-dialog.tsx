import "./search-dialog.css";
import { Maximize2, X } from "lucide-preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { useAnswer } from "../content/answer";
import type { Listing } from "../ui/ask";
import { IconButton } from "../ui/icon-button";
import { isAsked, type Question, scopesAround, writeQuestion } from "./question";
import type { SearchProps } from "./search-box";
import { SearchView } from "./search-view";

const MARKS_DELAY_MS = 120;

interface Props extends SearchProps {
  open: boolean;
  text: string;
  onText(text: string): void;
  onClose(): void;
}

export function SearchDialog({ run, agent, hour, open, text, ...events }: Props) {
  const { onHits, onOpen, onText, onClose } = events;
  const dialog = useRef<HTMLDialogElement>(null);
  // The scope is kept by name, so that "This hour" follows the replay into the next.
  const [scope, setScope] = useState<string>();
  const [filters, setFilters] = useState<Pick<Question, "kind" | "tool">>({});
  const scopes = scopesAround({ run, agent, hour });
  const chosen = scope ?? (agent ? "This agent" : run ? "This run" : "Everything");
  const question = { q: text, ...filters, ...scopes.get(chosen) };

  const here = writeQuestion({ ...question, run, agent, hour });
  const marks = onHits && hour !== undefined && isAsked(question);
  const moments = useAnswer<Listing<number>>(
    marks ? `/api/v1/search/moments?${here}` : undefined,
    MARKS_DELAY_MS,
  );
  const times = moments.stale ? undefined : moments.value?.items;
  useEffect(() => onHits?.(times ?? []), [times]);

  useLayoutEffect(() => {
    if (!open) return dialog.current?.close();
    dialog.current?.showModal();
    // The first time, the user may be in the middle of a word.
    if (dialog.current?.dataset.used) dialog.current.querySelector("input")?.select();
    dialog.current?.setAttribute("data-used", "true");
  }, [open]);

  return (
    <dialog ref={dialog} class="search-dialog" aria-label="Search" closedby="any" onClose={onClose}>
      <SearchView
        question={question}
        scopes={scopes}
        onScope={setScope}
        onChange={({ q, kind, tool }) => {
          onText(q);
          setFilters({ kind, tool });
        }}
        onOpen={(url) => {
          const handled = onOpen?.(url) ?? false;
          if (handled) onClose();
          return handled;
        }}
      >
        <a
          class="icon-button"
          href={`/search?${writeQuestion(question)}`}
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
