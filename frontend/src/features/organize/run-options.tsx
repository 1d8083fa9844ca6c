import type { ManagedRun } from "../../api/schema";

/** Two runs may have one title, so a name that says more is shown too. */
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
