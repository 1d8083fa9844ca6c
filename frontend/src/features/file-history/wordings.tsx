import type { Revision, TracedWording } from "../../api/schema";
import { useLoadable } from "../../ui/async";
import { StyledText } from "../../ui/content/code";
import type { StyledRange } from "../../ui/content/text";
import { originOf } from "./file";
import { VersionLink } from "./version-link";

/** A line's wordings from the first, each with the words that it changed marked. */
export function Wordings({
  wordings,
  versions,
}: {
  wordings: TracedWording[];
  versions: Revision[];
}) {
  const changed = useLoadable(() => changedWords(wordings), [wordings]).value;
  return (
    <ol class="wordings" aria-label="Wordings">
      {wordings.map((wording, index) => (
        <li key={index} class="traced-line">
          <VersionLink verb={index ? "Reworded" : "Added"} version={originOf(wording, versions)} />
          <div class="code-line">
            <span class="code-text">
              <StyledText
                text={wording.text}
                styles={changed?.[index]}
                start={0}
                end={wording.text.length}
              />
            </span>
          </div>
        </li>
      ))}
    </ol>
  );
}

async function changedWords(wordings: TracedWording[]): Promise<(readonly StyledRange[])[]> {
  const { compare } = await import("../../ui/content/compare");
  return wordings.map(({ text }, index) =>
    index === 0 ? [] : (compare(wordings[index - 1].text, text).at(-1)?.styles ?? []),
  );
}
