import { type ComponentChild, type ComponentChildren, createContext } from "preact";
import { useContext } from "preact/hooks";
import { reveal } from "../reveal";
import type { Stretch } from "./text";

/** A stretch of text that stands for something, and the element to put around it. */
export interface Spot extends Stretch {
  wrap(children: ComponentChildren): ComponentChild;
}

/** Finds the spots, in order, in any text drawn inside its provider. */
export const SpotFinder = createContext<(text: string, lead: string) => Spot[]>(() => []);

interface Props {
  text: string;
  /** What is shown just before the text, such as the name of its field. */
  lead?: string;
  /** Draws one stretch of the text, if it is to be more than plain. */
  draw?: (start: number, end: number) => ComponentChild;
}

export function Spotted({
  text,
  lead = "",
  draw = (start, end) => reveal(text.slice(start, end)),
}: Props) {
  const pieces: ComponentChild[] = [];
  let at = 0;
  for (const { start, end, wrap } of useContext(SpotFinder)(text, lead)) {
    pieces.push(draw(at, start), wrap(draw(start, end)));
    at = end;
  }
  return [...pieces, draw(at, text.length)];
}
