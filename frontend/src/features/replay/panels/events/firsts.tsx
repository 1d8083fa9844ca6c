import { Flag, Trophy } from "lucide-preact";
import type { First } from "../../../../api/schema";

export function FirstIcon({ first }: { first: First }) {
  const Icon = first.kind === "first" ? Flag : Trophy;
  return <Icon size={11} />;
}

export function describeFirst({ kind, scope, text }: First): string {
  const among = scope === "run" ? "in the whole run" : "for this agent";
  return kind === "first" ? `${text} ${among}.` : `${text}, the best so far ${among}.`;
}
