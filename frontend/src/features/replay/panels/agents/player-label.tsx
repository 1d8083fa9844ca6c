import "./player-label.css";
import type { OtherAgent } from "../../../../api/schema";
import { playerColor } from "../../../../scene/player-color";

/** The name of an agent's player, or the agent's own name if that is unknown. */
export function playerName({ name, player }: OtherAgent): string {
  return player ?? name;
}

/** A name, with the colour that its player has in the scene. */
export function PlayerLabel({ name }: { name: string }) {
  return (
    <b class="player-label" style={{ "--speaker": playerColor(name) }}>
      {name}
    </b>
  );
}
