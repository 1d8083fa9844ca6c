import type { Progress } from "../../api/schema";
import { showControlCharacters } from "../../ui/control-characters";
import { formatCount } from "../../ui/format";

const sum = (numbers: number[]) => numbers.reduce((total, number) => total + number, 0);

/** What was found and masked, what was left out and why, and any warnings. */
export function UploadSummary({ progress: { found, left_out, hours } }: { progress: Progress }) {
  const counts = Object.entries(found)
    .filter(([, count]) => count > 0)
    .map(([plural, count]) => formatCount(count, plural.slice(0, -1)));
  const masked = sum(hours.map((hour) => hour.masked));
  const warnings = [...new Set(hours.flatMap((hour) => hour.warnings))];
  if (counts.length + left_out.length === 0) return null;

  return (
    <footer class="upload-summary">
      {counts.length > 0 && (
        <p>
          Found {counts.join(", ")}.{" "}
          {hours.some((hour) => hour.url) && (
            <strong>{formatCount(masked, "secret")} masked.</strong>
          )}
        </p>
      )}
      {left_out.length > 0 && (
        <details>
          <summary>{formatCount(sum(left_out.map(({ count }) => count)), "file")} left out</summary>
          <dl>
            {left_out.map(({ reason, count, examples }) => (
              <div key={examples[0]}>
                <dt>{reason}</dt>
                <dd>
                  {examples.map((path) => (
                    <code key={path}>{showControlCharacters(path)}</code>
                  ))}
                  {count > examples.length && `and ${count - examples.length} more`}
                </dd>
              </div>
            ))}
          </dl>
        </details>
      )}
      {warnings.length > 0 && (
        <details class="warnings">
          <summary>{formatCount(warnings.length, "warning")}</summary>
          {warnings.map((warning) => (
            <p key={warning}>{warning}</p>
          ))}
        </details>
      )}
    </footer>
  );
}
