export interface Shortcut {
  /** Values of `KeyboardEvent.key`, with letters in lower case: `k`, `Home`, `Shift+n`. */
  keys: string[];
  /** How the help lists the keys, where naming each would be too long. */
  shown?: string[];
  does: string;
  /** Whether holding the key down does it again and again. */
  repeats?: boolean;
  /** Receives the place in `keys` of the key that was pressed. */
  run(index: number): void;
}

/** Runs shortcuts for the keys that nothing else has a use for. Returns a function that stops. */
export function listenForShortcuts(shortcuts: Shortcut[]): () => void {
  function onKeyDown(event: KeyboardEvent): void {
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.target instanceof Element && usesKey(event.target, event.key)) return;
    const key = keyName(event);
    const shortcut = shortcuts.find(({ keys }) => keys.includes(key));
    if (!shortcut) return;
    event.preventDefault();
    if (shortcut.repeats || !event.repeat) shortcut.run(shortcut.keys.indexOf(key));
  }
  addEventListener("keydown", onKeyDown);
  return () => removeEventListener("keydown", onKeyDown);
}

/** Shift is part of the name unless it was needed to type the character, as with `?`. */
function keyName({ key, shiftKey }: KeyboardEvent): string {
  const letter = /^[a-z]$/i.test(key);
  const name = letter ? key.toLowerCase() : key;
  return shiftKey && (letter || key.length > 1) ? `Shift+${name}` : name;
}

/** Whether the browser itself acts on this key while `focused` has the focus. */
function usesKey(focused: Element, key: string): boolean {
  if (focused.closest("input, textarea, select, [contenteditable], dialog")) return true;
  if (key === " ") return focused.matches("button, summary");
  if (key === "Home" || key === "End") return focused.closest("[role=tabpanel]") !== null;
  const sideways = key === "ArrowLeft" || key === "ArrowRight";
  const scrolls = /auto|scroll/.test(getComputedStyle(focused).overflowX);
  return sideways && scrolls && focused.scrollWidth > focused.clientWidth;
}
