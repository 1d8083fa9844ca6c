import type { Revision } from "../../api/schema";
import { explain, hourOf, timeOf } from "./file";

/** When a line came, changed or went, as a link to that moment. */
export function Stamp({
  verb,
  version,
}: {
  verb: "Added" | "Reworded" | "Removed";
  version: Revision;
}) {
  return (
    <a
      class={`stamp ${verb.toLowerCase()}`}
      href={version.url}
      title={explain(version)}
      aria-label={`${verb}: ${hourOf(version)}, ${timeOf(version)}`}
    >
      <b>{hourOf(version)}</b> <span>{timeOf(version)}</span>
    </a>
  );
}
