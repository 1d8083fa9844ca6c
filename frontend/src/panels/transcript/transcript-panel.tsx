import type { Player } from "../../playback/player";
import type { Selection } from "../selection";

export function TranscriptPanel({ player }: { player: Player; selection: Selection }) {
  const entries = player.hour.value.entries.value.slice(0, 100);
  return (
    <ol>
      {entries.map((entry) => (
        <li key={entry.id}>{entry.text}</li>
      ))}
    </ol>
  );
}
