import { Flag, Trophy } from "lucide-preact";
import type { First } from "../../playback/explanation";

export function FirstIcon({ first }: { first: First }) {
  const Icon = first.kind === "first" ? Flag : Trophy;
  return <Icon size={11} />;
}

export function describeScope({ scope }: First): string {
  return scope === "run" ? "in the whole run" : "for this agent";
}
