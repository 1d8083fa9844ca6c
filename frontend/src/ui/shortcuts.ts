export interface Shortcut {
  /** Values of `KeyboardEvent.key`, with letters in lower case: `k`, `Home`, `Shift+n`. */
  keys: string[];
  /** How the help lists the keys, where naming each would be too long. */
  shown?: string[];
  does: string;
  /** Whether holding the key down does it again and again. */
  repeats?: boolean;
  /** While this is false, the key is left to others. */
  applies?(): boolean;
  /** Receives the place in `keys` of the key that was pressed. */
  run(index: number): void;
}

/** Runs shortcuts for the keys that nothing else has a use for. Returns a function that stops. */
export function listenForShortcuts(shortcuts: Shortcut[]): () => void {
  /** A button that has the focus only because it was clicked. Space is not meant for it. */
  let clicked: Element | null = null;

  function onPointerDown({ target }: PointerEvent): void {
    clicked = target instanceof Element ? target.closest("button") : null;
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === "Tab") clicked = null;
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    const { target } = event;
    const strayFocus = event.key === " " && target === clicked;
    if (target instanceof Element && !strayFocus && usesKey(target, event.key)) return;
    const key = keyName(event);
    const shortcut = shortcuts.find(({ keys }) => keys.includes(key));
    if (!shortcut || shortcut.applies?.() === false) return;
    event.preventDefault();
    if (shortcut.repeats || !event.repeat) shortcut.run(shortcut.keys.indexOf(key));
  }

  const listening = new AbortController();
  addEventListener("pointerdown", onPointerDown, { signal: listening.signal });
  addEventListener("keydown", onKeyDown, { signal: listening.signal });
  return () => listening.abort();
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
