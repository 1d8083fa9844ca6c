import "./inspector.css";
import { effect, useComputed } from "@preact/signals";
import { Crosshair, type LucideIcon, Ruler, ScanSearch } from "lucide-preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import type { Player } from "../../playback/player";
import type { IslandView } from "../../scene/island-view";
import { Probe } from "../../scene/probe";
import { listenForShortcuts } from "../../ui/shortcuts";
import type { Selection } from "../selection";
import { EntityCard } from "./entity-card";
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
  useLayoutEffect(() => {
    const dismiss = { keys: ["Escape"], does: "Close the card", run: () => inspection.dismiss() };
    // Only while there is something to close, so that the key is free for others otherwise.
    return effect(() => {
      if (inspection.measured.value || selection.entity.value !== null)
        return listenForShortcuts([dismiss]);
    });
  }, [inspection]);

  const { measured, showsAims } = inspection;
  const entity = selection.entity.value;
  return (
    <>
      <fieldset class="stage-buttons inspector-tools" aria-label="Tools">
        <EntityMenu inspection={inspection} />
        <Tool
          icon={Ruler}
          label="Measure"
          on={measured.value !== null}
          onClick={() => inspection.toggleMeasuring()}
        />
        <Tool
          icon={Crosshair}
          label="Show walk targets and throw directions"
          on={showsAims.value}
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
  const { player, hovered, measured } = inspection;
  const probe = new Probe(view, player.frame);
  probe.onClick = (hit) => inspection.click(hit);
  probe.onHover = (hit) => {
    hovered.value = hit;
  };
  return effect(() => {
    probe.mark(inspection.marks);
    const pointing = (hovered.value?.entity ?? null) === null ? "" : "pointer";
    view.diorama.canvas.style.cursor = measured.value ? "crosshair" : pointing;
  });
}

function Tool({
  icon: Icon,
  label,
  on,
  onClick,
}: {
  icon: LucideIcon;
  label: string;
  on: boolean;
  onClick(): void;
}) {
  return (
    <button
      type="button"
      class="icon-button"
      aria-label={label}
      title={label}
      aria-pressed={on}
      onClick={onClick}
    >
      <Icon size={15} />
    </button>
  );
}

/** Every entity of the hour in the system's own menu, where typing a name finds it. */
function EntityMenu({ inspection: { player, selection, measured } }: { inspection: Inspection }) {
  const options = useComputed(() => {
    const byName = new Intl.Collator("en", { numeric: true }).compare;
    return (player.hour.value.explanation.value?.entities ?? [])
      .toSorted(
        (a, b) => +(b.source === "player") - +(a.source === "player") || byName(a.name, b.name),
      )
      .map(({ id, name }) => (
        <option key={id} value={id}>
          {name}
        </option>
      ));
  });
  return (
    <span class="icon-button entity-menu">
      <ScanSearch size={15} />
      <select
        aria-label="Inspect"
        title="Inspect an object or an agent"
        value={selection.entity.value ?? ""}
        onChange={({ currentTarget: { value } }) => {
          selection.entity.value = value ? Number(value) : null;
          measured.value = null;
        }}
      >
        <option value="">Nothing</option>
        {options.value}
      </select>
    </span>
  );
}
