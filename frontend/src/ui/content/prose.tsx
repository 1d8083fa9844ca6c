import "./prose.css";
import { CodeXml } from "lucide-preact";
import { useContext, useMemo, useState } from "preact/hooks";
import { IconButton } from "../icon-button";
import { Code } from "./code";
import { CopyButton } from "./controls";
import { Markdown, shownText } from "./markdown";
import { SearchTermContext } from "./match";

/** Text without any of these is shown as it was written. */
const MARKUP = /[*_`~\\&#>|[<]|^\s*[-+=\d]| {2}/m;

interface Props {
  text: string;
  /** The text is only the start of a longer one. */
  cut?: boolean;
}

/** Markdown, with a switch to its source, since formatting hides the underscores in `__init__.py`. */
export function Prose({ text, cut }: Props) {
  const term = useContext(SearchTermContext);
  const hidesHit = useMemo(
    () => Boolean(term?.rangesIn(text).length && !term.rangesIn(shownText(text)).length),
    [text, term],
  );
  const [chosen, setChosen] = useState<boolean>();
  const isSource = chosen ?? hidesHit;
  return (
    <div class="prose" data-source={isSource}>
      {MARKUP.test(text) && (
        <div class="prose-tools">
          {isSource && !cut && <CopyButton text={text} label="Copy the source" />}
          <IconButton
            icon={CodeXml}
            label="Show the source"
            aria-pressed={isSource}
            onClick={() => setChosen(!isSource)}
          />
        </div>
      )}
      {isSource ? <Code text={text} label="Source" /> : <Markdown text={text} />}
    </div>
  );
}
