import "./inspector.css";
import { effect, useComputed } from "@preact/signals";
import { Crosshair, Ruler, SquareDashedMousePointer } from "lucide-preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import type { Player } from "../../../../playback/player";
import type { IslandView } from "../../../../scene/island-view";
import { Probe } from "../../../../scene/probe";
import { IconButton } from "../../../../ui/icon-button";
import { Picker } from "../../../../ui/picker";
import type { Selection } from "../selection";
import { EntityCard } from "./entity-card";
import { menuOf } from "./facts";
import { Inspection } from "./inspection";
import { RulerCard } from "./ruler-card";

interface Props {
  player: Player;
  selection: Selection;
  view: IslandView;
}

/** The tools over the scene, and their cards. Import it lazily: the first frame needs none of it. */
export function Inspector({ player, selection, view }: Props) {
  const inspection = useMemo(() => new Inspection(player, selection), [player, selection]);
  useLayoutEffect(() => connect(inspection, view), [inspection, view]);

  const { measured, showsAims } = selection;
  const entity = selection.entity.value;
  return (
    <>
      <fieldset class="stage-buttons inspector-tools" aria-label="Tools">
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
      </fieldset>
      {measured.value ? (
        <RulerCard inspection={inspection} />
      ) : (
        entity !== null && <EntityCard key={entity} inspection={inspection} entity={entity} />
      )}
    </>
  );
}

/** Returns a function that stops. */
function connect(inspection: Inspection, view: IslandView): () => void {
  const { player, selection, hovered } = inspection;
  const probe = new Probe(view, player.frame);
  probe.onClick = (hit) => inspection.click(hit);
  probe.onHover = (hit) => {
    hovered.value = hit;
  };
  const stopMarking = effect(() => {
    probe.mark(inspection.marks);
    const pointing = (hovered.value?.entity ?? null) === null ? "" : "pointer";
    view.diorama.canvas.style.cursor = selection.measured.value ? "crosshair" : pointing;
  });
  // Before the page's own keys, and without taking the key from them.
  const onKeyDown = ({ key, target }: KeyboardEvent) => {
    if (key === "Escape" && !(target as Element).closest("dialog, input")) inspection.dismiss();
  };
  addEventListener("keydown", onKeyDown, true);
  return () => {
    stopMarking();
    probe.dispose();
    removeEventListener("keydown", onKeyDown, true);
  };
}

/** Every entity of the hour in the system's own menu, where typing a name finds it. */
function EntityMenu({ inspection: { player, selection } }: { inspection: Inspection }) {
  const options = useComputed(() =>
    menuOf(player.hour.value.explanation.value?.entities ?? []),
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
