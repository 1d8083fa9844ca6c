import { type ComponentChild, type ComponentChildren, createContext } from "preact";
import { useContext } from "preact/hooks";
import { showControlCharacters } from "../control-characters";
import type { TextRange } from "./text";

/** A range of text that refers to something, and the element to put around it. */
export interface TextReference extends TextRange {
  wrap(children: ComponentChildren): ComponentChild;
}

/** Finds the references, in order, in any text drawn inside its provider. */
export const ReferenceContext = createContext<(text: string, lead: string) => TextReference[]>(
  () => [],
);

interface Props {
  text: string;
  /** What is shown just before the text, such as the name of its field. */
  lead?: string;
  /** Draws one range of the text, if it is to be more than plain. */
  draw?: (start: number, end: number) => ComponentChild;
}

export function ReferencedText({
  text,
  lead = "",
  draw = (start, end) => showControlCharacters(text.slice(start, end)),
}: Props) {
  const pieces: ComponentChild[] = [];
  let at = 0;
  for (const { start, end, wrap } of useContext(ReferenceContext)(text, lead)) {
    pieces.push(draw(at, start), wrap(draw(start, end)));
    at = end;
  }
  return [...pieces, draw(at, text.length)];
}
