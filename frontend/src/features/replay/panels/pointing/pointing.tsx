import "./pointing.css";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import type { Explanation } from "../../../../api/schema";
import type { Hour } from "../../../../playback/hour";
import { type Spot, SpotFinder } from "../../../../ui/content/spots";
import type { Selection } from "../selection";
import { type ReferenceFinder, type Referent, referenceFinder } from "./references";

interface Props {
  hour: Hour;
  selection: Selection;
  children: ComponentChildren;
}

/** Each row of a list has its own `Pointing`, and they share the work of making the pattern. */
const finders = new WeakMap<Explanation, ReferenceFinder>();

function finderFor(explanation: Explanation): ReferenceFinder {
  const finder = finders.get(explanation) ?? referenceFinder(explanation.entities);
  finders.set(explanation, finder);
  return finder;
}

/** Has the coordinates and names in all text inside it light up in the scene. */
export function Pointing({ hour, selection, children }: Props) {
  const find = hour.explanation.value && finderFor(hour.explanation.value);
  const findSpots = useMemo(
    () =>
      (text: string, lead: string): Spot[] =>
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
  return <SpotFinder.Provider value={findSpots}>{children}</SpotFinder.Provider>;
}

function Pointer({ selection, to: given, children }: Omit<Props, "hour"> & { to: Referent }) {
  const to = useMemo(() => given, [JSON.stringify(given)]);
  const { pointedAt, entity } = selection;
  const point = () => {
    pointedAt.value = to;
  };
  const stop = () => {
    if (pointedAt.peek() === to) pointedAt.value = null;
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
