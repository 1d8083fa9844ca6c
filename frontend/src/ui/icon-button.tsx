import type { LucideIcon } from "lucide-preact";

interface Props {
  icon: LucideIcon;
  label: string;
  /** The key that does the same, for the tooltip. */
  shortcut?: string;
  class?: string;
  disabled?: boolean;
  "aria-pressed"?: boolean;
  "aria-expanded"?: boolean;
  onClick(): void;
}

export function IconButton({ icon: Icon, label, shortcut, class: extra = "", ...button }: Props) {
  return (
    <button
      type="button"
      class={`icon-button ${extra}`}
      aria-label={label}
      title={shortcut ? `${label} (${shortcut})` : label}
      {...button}
    >
      <Icon size={16} />
    </button>
  );
}
