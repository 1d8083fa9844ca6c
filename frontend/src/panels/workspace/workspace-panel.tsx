import type { Player } from "../../playback/player";
import type { Selection } from "../selection";

export function WorkspacePanel({ player }: { player: Player; selection: Selection }) {
  const paths = new Set(player.hour.value.overview.value?.files.map((file) => file.path));
  return (
    <ul>
      {[...paths].map((path) => (
        <li key={path}>{path}</li>
      ))}
    </ul>
  );
}
