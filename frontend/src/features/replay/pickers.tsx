import { Picker } from "../../ui/picker";
import type { Viewer } from "./viewer";

export function AgentPicker({ viewer }: { viewer: Viewer }) {
  const { agents, agent, hour } = viewer.manifest;
  return (
    <Picker
      label="Agent"
      options={agents}
      value={agents.find(({ url }) => url === agent.url) ?? { ...agent, hours: [hour] }}
      format={({ name, title }) => title ?? name}
      onPick={(other) => viewer.openAgent(other)}
    />
  );
}

export function HourPicker({ viewer }: { viewer: Viewer }) {
  return (
    <Picker
      label="Hour"
      options={viewer.hours}
      value={viewer.manifest.hour}
      format={(number) => `Hour ${number}`}
      onPick={(number) => viewer.openHour(number)}
    />
  );
}
