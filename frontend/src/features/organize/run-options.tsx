import type { ManagedRun } from "../../api/schema";

/** Two runs may have the same title, so the name is shown too where it differs. */
export function RunOptions({ runs }: { runs: ManagedRun[] }) {
  return (
    <>
      {runs.map(({ name, title }) => (
        <option key={name} value={name}>
          {title === name ? title : `${title} (${name})`}
        </option>
      ))}
    </>
  );
}
