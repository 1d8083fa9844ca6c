import { computed, type ReadonlySignal, useComputed } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { Seeking, Sought } from "../../../../ui/content/found";
import type { Selection } from "../selection";
import type { Reader } from "./reader";

/** Outlives the row, which comes and goes as the list scrolls. */
const hits = new WeakMap<Selection, ReadonlySignal<{ id: number; sought: Sought } | null>>();

function hitOf(selection: Selection) {
  const hit =
    hits.get(selection) ??
    computed(() => {
      const [id, words] = [selection.entry.value, selection.find.value];
      return id === null || words === null ? null : { id, sought: new Sought(words) };
    });
  hits.set(selection, hit);
  return hit.value;
}

interface Props {
  reader: Reader;
  id: number;
  children: ComponentChildren;
}

/** Marks the words that a search found, if this is the entry that it led to. */
export function EntryHit({ reader, id, children }: Props) {
  const sought = useComputed(() => {
    const hit = hitOf(reader.selection);
    return reader.isOwn && hit?.id === id ? hit.sought : null;
  });
  return <Seeking.Provider value={sought.value}>{children}</Seeking.Provider>;
}
