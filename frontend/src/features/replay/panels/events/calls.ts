/** Opens the tool call that caused an event or action. */

import { effect } from "@preact/signals";
import type { PanelProps } from "../selection";
import type { EventOrAction } from "./labels";

/** Returns a function that opens the call, or null if no agent's transcript is known to hold it. */
export function callOpener(props: PanelProps, item: EventOrAction): (() => void) | null {
  const { playback, selection } = props;
  const { entry } = item;
  if (entry !== null) return () => selection.showEntry(entry);

  const { manifest, overview } = playback.hour.value;
  const name = overview.value?.players?.[item.player ?? ""];
  const actor = manifest.company?.find((other) => other.player === name);
  if (!actor || actor.url === manifest.url || !selection.openOtherAgent) return null;
  return async () => {
    if (await selection.openOtherAgent?.(actor.url)) showOwnCall(props, item);
  };
}

/** Only the acting agent's hour knows the cause. If it is uncertain, the events list says why. */
function showOwnCall({ playback, selection }: PanelProps, item: EventOrAction): void {
  const hour = playback.hour.peek();
  effect(function () {
    if (playback.hour.value !== hour) return this.dispose();
    const explanation = hour.explanation.value;
    if (!explanation) return;
    this.dispose();
    const { entry } = explanation["kind" in item ? "events" : "actions"][item.id];
    if (entry !== null) selection.showEntry(entry);
    else selection.panel.value = "events";
  });
}
