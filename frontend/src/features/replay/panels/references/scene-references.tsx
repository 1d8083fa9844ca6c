import "./scene-references.css";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import type { Hour } from "../../../../playback/hour";
import { ReferenceContext, type TextReference } from "../../../../ui/content/referenced-text";
import type { Selection } from "../selection";
import { type ReferenceTarget, referenceFinder } from "./find-references";

interface Props {
  hour: Hour;
  selection: Selection;
  children: ComponentChildren;
}

/** Makes coordinates and entity names in its children highlight their place in the scene. */
export function SceneReferences({ hour, selection, children }: Props) {
  const entities = hour.explanation.value?.entities;
  const find = useMemo(() => entities && referenceFinder(entities), [entities]);
  const findReferences = useMemo(
    () =>
      (text: string, lead: string): TextReference[] =>
        (find?.(text, lead) ?? []).map(({ start, end, to }) => ({
          start,
          end,
          wrap: (words) => (
            <Pointer selection={selection} to={to}>
              {words}
            </Pointer>
          ),
        })),
    [find, selection],
  );
  return <ReferenceContext.Provider value={findReferences}>{children}</ReferenceContext.Provider>;
}

function Pointer({
  selection,
  to: given,
  children,
}: Omit<Props, "hour"> & { to: ReferenceTarget }) {
  const to = useMemo(() => given, [JSON.stringify(given)]);
  const { hoveredReference, entity } = selection;
  const point = () => {
    hoveredReference.value = to;
  };
  const stop = () => {
    if (hoveredReference.peek() === to) hoveredReference.value = null;
  };
  // A row that scrolls away under the pointer gets no event to say so.
  useLayoutEffect(() => stop, [to]);

  const pointing = { onPointerEnter: point, onPointerLeave: stop, onFocus: point, onBlur: stop };
  if ("point" in to) {
    return (
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the focus shows the place, as hovering does.
      <span class="reference" tabIndex={0} {...pointing}>
        {children}
      </span>
    );
  }
  const inspect = () => {
    entity.value = to.entity;
  };
  return (
    <button type="button" class="reference" title="Inspect" onClick={inspect} {...pointing}>
      {children}
    </button>
  );
}
