import "./inspector.css";
import { effect, useComputed } from "@preact/signals";
import { Crosshair, Ruler, SquareDashedMousePointer } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import type { Playback } from "../../../../playback/playback";
import type { IslandView } from "../../../../scene/island-view";
import { ScenePointer } from "../../../../scene/scene-pointer";
import { IconButton } from "../../../../ui/icon-button";
import { Picker } from "../../../../ui/picker";
import type { Selection } from "../selection";
import { EntityCard } from "./entity-card";
import { menuOf } from "./facts";
import { Inspection } from "./inspection";
import { RulerCard } from "./ruler-card";

interface Props {
  playback: Playback;
  selection: Selection;
  view: IslandView;
  /** More buttons for the row of tools. */
  children: ComponentChildren;
}

/** The tools over the scene, and their cards. Import it lazily: the first frame needs none of it. */
export function Inspector({ playback, selection, view, children }: Props) {
  const inspection = useMemo(() => new Inspection(playback, selection), [playback, selection]);
  useLayoutEffect(() => connect(inspection, view), [inspection, view]);

  const { measured, showsAims } = selection;
  const entity = selection.entity.value;
  return (
    <>
      <fieldset class="island-buttons inspector-tools" aria-label="Tools">
        <EntityMenu inspection={inspection} />
        <IconButton
          icon={Ruler}
          label="Measure"
          aria-pressed={measured.value !== null}
          onClick={() => inspection.toggleMeasuring()}
        />
        <IconButton
          icon={Crosshair}
          label="Show walk targets and throw directions"
          aria-pressed={showsAims.value}
          onClick={() => {
            showsAims.value = !showsAims.value;
          }}
        />
        {children}
      </fieldset>
      {measured.value ? (
        <RulerCard inspection={inspection} />
      ) : (
        entity !== null && <EntityCard key={entity} inspection={inspection} entity={entity} />
      )}
    </>
  );
}

function connect(inspection: Inspection, view: IslandView): () => void {
  const { playback, selection, hovered } = inspection;
  const pointer = new ScenePointer(view, playback.frame);
  pointer.onClick = (hit) => inspection.click(hit);
  pointer.onHover = (hit) => {
    hovered.value = hit;
  };
  const stopAnnotating = effect(() => {
    pointer.annotate(inspection.annotations);
    const pointing = (hovered.value?.entity ?? null) === null ? "" : "pointer";
    view.scene.canvas.style.cursor = selection.measured.value ? "crosshair" : pointing;
  });
  // Runs before the page's shortcuts, which still receive the key.
  const onKeyDown = ({ key, target }: KeyboardEvent) => {
    if (key === "Escape" && !(target as Element).closest("dialog, input")) inspection.dismiss();
  };
  addEventListener("keydown", onKeyDown, true);
  return () => {
    stopAnnotating();
    pointer.dispose();
    removeEventListener("keydown", onKeyDown, true);
  };
}

/** A native menu of the hour's entities, in which typing a name finds it. */
function EntityMenu({ inspection: { playback, selection } }: { inspection: Inspection }) {
  const options = useComputed(() =>
    menuOf(playback.hour.value.explanation.value?.entities ?? []),
  ).value;
  return (
    <span class="icon-button entity-menu">
      <SquareDashedMousePointer size={15} />
      <Picker
        label="Inspect"
        options={options}
        value={options.find(({ id }) => id === selection.entity.value) ?? options[0]}
        format={({ name }) => name}
        onPick={({ id }) => {
          selection.entity.value = id;
          selection.measured.value = null;
        }}
      />
    </span>
  );
}
