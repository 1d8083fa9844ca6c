import "./speaker.css";
import type { Companion } from "../../../../api/schema";
import { playerColor } from "../../../../scene/player-color";

/** What the island calls an agent: its player's name, or its own if that is unknown. */
export function islandName({ name, player }: Companion): string {
  return player ?? name;
}

/** A name, with the colour that its player has in the scene. */
export function Speaker({ name }: { name: string }) {
  return (
    <b class="speaker" style={{ "--speaker": playerColor(name) }}>
      {name}
    </b>
  );
}
