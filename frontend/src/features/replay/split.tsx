import "./split.css";
import { signal } from "@preact/signals";
import { ChevronsDown, ChevronsUp } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { clamp } from "../../ui/clamp";
import { IconButton } from "../../ui/icon-button";
import { mediaSignal } from "../../ui/media";

const stacked = mediaSignal("(max-width: 900px) and (orientation: portrait)");
/** The first pane's part of the whole, in percent, for each way of laying the panes out. */
const sizes = { beside: signal(62), stacked: signal(44), stackedOverFiles: signal(28) };
/** Where the panes are stacked, the second can have all the room. */
const hidesFirst = signal(false);
const [LEAST, MOST] = [20, 80];
const KEY_STEPS: Record<string, number> = {
  ArrowLeft: -2,
  ArrowUp: -2,
  ArrowRight: 2,
  ArrowDown: 2,
};

interface Props {
  /** Without it, the second pane has all the room. */
  first: ComponentChildren;
  second: ComponentChildren;
  /** The second pane shows files, which need more height than a list. */
  showsFiles?: boolean;
  children: ComponentChildren;
}

/** Two panes and a divider to drag: side by side, or on an upright screen, one above the other. */
export function Split({ first, second, showsFiles, children }: Props) {
  const root = useRef<HTMLDivElement>(null);
  const layout = stacked.value ? "stacked" : "beside";
  const size = sizes[stacked.value && showsFiles ? "stackedOverFiles" : layout];
  const hidden = stacked.value && hidesFirst.value;

  function resize(percent: number): void {
    size.value = clamp(percent, LEAST, MOST);
  }

  function drag({ clientX, clientY }: PointerEvent): void {
    const { left, top, width, height } = (root.current as HTMLElement).getBoundingClientRect();
    resize(100 * (stacked.value ? (clientY - top) / height : (clientX - left) / width));
  }

  return (
    <div ref={root} class={`split ${layout}`}>
      {first && (
        <div class="first" inert={hidden} style={{ flex: `0 0 ${size.value}%` }}>
          {first}
        </div>
      )}
      {first && !hidden && (
        <hr
          tabIndex={0}
          aria-label="Size of the island"
          aria-orientation={stacked.value ? "horizontal" : "vertical"}
          aria-valuemin={LEAST}
          aria-valuemax={MOST}
          aria-valuenow={Math.round(size.value)}
          onPointerDown={(event) => {
            event.preventDefault();
            event.currentTarget.setPointerCapture(event.pointerId);
          }}
          onPointerMove={(event) => {
            if (event.currentTarget.hasPointerCapture(event.pointerId)) drag(event);
          }}
          onKeyDown={(event) => {
            if (!KEY_STEPS[event.key]) return;
            event.preventDefault();
            resize(size.value + KEY_STEPS[event.key]);
          }}
        />
      )}
      <div key="second" class={first ? "second" : "second alone"}>
        {second}
        {first && stacked.value && (
          <IconButton
            icon={hidden ? ChevronsDown : ChevronsUp}
            label={hidden ? "Show the island" : "Hide the island"}
            class="split-toggle"
            onClick={() => {
              hidesFirst.value = !hidden;
            }}
          />
        )}
      </div>
      {children}
    </div>
  );
}
