/** The way from something done on the island to the tool call that did it. */

import { effect } from "@preact/signals";
import type { PanelProps } from "../selection";
import type { Deed } from "./deeds";

/** Returns a function that opens the call, or null if no agent's transcript is known to hold it. */
export function callOpener(props: PanelProps, deed: Deed): (() => void) | null {
  const { player, selection } = props;
  const { entry } = deed;
  if (entry !== null) return () => selection.showEntry(entry);

  const { manifest, overview } = player.hour.value;
  const name = overview.value?.players?.[deed.player ?? ""];
  const doer = manifest.company?.find((other) => other.player === name);
  if (!doer || doer.url === manifest.url || !selection.openCompanion) return null;
  return async () => {
    if (await selection.openCompanion?.(doer.url)) showOwnCall(props, deed);
  };
}

/** Only the doer's own hour knows the cause. Where that is uncertain, the list says why. */
function showOwnCall({ player, selection }: PanelProps, deed: Deed): void {
  const hour = player.hour.peek();
  effect(function () {
    if (player.hour.value !== hour) return this.dispose();
    const explanation = hour.explanation.value;
    if (!explanation) return;
    this.dispose();
    const { entry } = explanation["kind" in deed ? "events" : "actions"][deed.id];
    if (entry !== null) selection.showEntry(entry);
    else selection.panel.value = "events";
  });
}
