import { computed, type ReadonlySignal, useComputed } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { SearchTerm, SearchTermContext } from "../../../../ui/content/match";
import type { Selection } from "../selection";
import type { AgentTranscript } from "./agent-transcript";

/** Kept outside the row, which is unmounted when it scrolls out of view. */
const hits = new WeakMap<Selection, ReadonlySignal<{ id: number; term: SearchTerm } | null>>();

function hitOf(selection: Selection) {
  const hit =
    hits.get(selection) ??
    computed(() => {
      const [id, words] = [selection.entry.value, selection.find.value];
      if (id === null || words === null) return null;
      return { id, term: new SearchTerm(words, selection.findsWholeWords.value) };
    });
  hits.set(selection, hit);
  return hit.value;
}

interface Props {
  transcript: AgentTranscript;
  id: number;
  children: ComponentChildren;
}

/** Highlights the search text, if this is the entry that the search opened. */
export function EntryHit({ transcript, id, children }: Props) {
  const term = useComputed(() => {
    const hit = hitOf(transcript.selection);
    return transcript.isOwn && hit?.id === id ? hit.term : null;
  });
  return <SearchTermContext.Provider value={term.value}>{children}</SearchTermContext.Provider>;
}
