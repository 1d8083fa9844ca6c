import "./link-button.css";
import { Link } from "lucide-preact";
import { useCopy } from "../../../ui/content/copy";
import { IconButton } from "../../../ui/icon-button";
import type { LinkTarget, Selection } from "./selection";

interface Props {
  selection: Selection;
  /** "this entry", "line 4". */
  what: string;
  /** Read when the button is pressed, so it may hold the playhead. */
  target(): LinkTarget;
  onClick?(): void;
}

/** Copies a link. It is not shown where there are no links, as in a clip. */
export function LinkButton({ selection: { addressOf }, what, target, onClick }: Props) {
  const [outcome, copy] = useCopy();
  return (
    addressOf && (
      <IconButton
        icon={Link}
        label={`Copy a link to ${what}`}
        class="link-button"
        {...outcome}
        onClick={() => {
          onClick?.();
          void copy(addressOf(target()));
        }}
      />
    )
  );
}
