import type { Revision, TracedWording } from "../../api/schema";
import { useLoadable } from "../../ui/async";
import { Marked } from "../../ui/content/code";
import type { Mark } from "../../ui/content/text";
import { originOf } from "./file";
import { Stamp } from "./stamp";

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
      {wordings.map((wording, place) => (
        <li key={place} class="traced-line">
          <Stamp verb={place ? "Reworded" : "Added"} version={originOf(wording, versions)} />
          <div class="code-line">
            <span class="code-text">
              <Marked
                text={wording.text}
                marks={changed?.[place]}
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

async function changedWords(wordings: TracedWording[]): Promise<(readonly Mark[])[]> {
  const { compare } = await import("../../ui/content/compare");
  return wordings.map(({ text }, place) =>
    place === 0 ? [] : (compare(wordings[place - 1].text, text).at(-1)?.marks ?? []),
  );
}
