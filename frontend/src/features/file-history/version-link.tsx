import type { Revision } from "../../api/schema";
import { explain, hourOf, timeOf } from "./file";

/** A link to the moment at which a line was added, reworded or removed. */
export function VersionLink({
  verb,
  version,
}: {
  verb: "Added" | "Reworded" | "Removed";
  version: Revision;
}) {
  return (
    <a
      class={`version-link ${verb.toLowerCase()}`}
      href={version.url}
      title={explain(version)}
      aria-label={`${verb}: ${hourOf(version)}, ${timeOf(version)}`}
    >
      <b>{hourOf(version)}</b> <span>{timeOf(version)}</span>
    </a>
  );
}
