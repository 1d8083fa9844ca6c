import "./section.css";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Chevron, Path } from "../../../../ui/content/controls";

export interface SectionProps {
  title: string;
  path?: string;
  tools?: ComponentChildren;
  folded?: boolean;
  failed?: boolean;
  children?: ComponentChildren;
}

/** One part of an open tool call, under a bar that folds it. */
export function Section({ title, path, tools, folded, failed, children }: SectionProps) {
  const [chosen, setOpen] = useState<boolean>();
  const open = chosen ?? !folded;
  return (
    <div class={`tool-section ${failed ? "failed" : ""}`}>
      <div class="tool-section-bar">
        <button
          type="button"
          class="tool-section-title"
          aria-expanded={open}
          onClick={() => setOpen(!open)}
        >
          <Chevron />
          {title} {path && <Path path={path} />}
        </button>
        {open && tools}
      </div>
      {open && children}
    </div>
  );
}
