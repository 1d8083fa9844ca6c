import { scrollerOf } from "./scroller";

export interface Shortcut {
  /** Values of `KeyboardEvent.key`, with letters in lower case: `k`, `Home`, `Shift+n`. */
  keys: string[];
  /** How the help lists the keys, where naming each would be too long. */
  shown?: string[];
  description: string;
  /** Whether holding the key down does it again and again. */
  repeats?: boolean;
  /** While this is false, the key is left to others. */
  applies?(): boolean;
  /** Receives the place in `keys` of the key that was pressed. */
  run(index: number): void;
}

/** Runs shortcuts for keys that the focused control does not use. Returns a function that stops. */
export function listenForShortcuts(shortcuts: Shortcut[]): () => void {
  /** A control that has the focus only because it was clicked. The keys are not meant for it. */
  let clicked: Element | null = null;

  function onPointerDown({ target }: PointerEvent): void {
    // A dialog gives the focus back to the button that opened it.
    if (target instanceof Element && !target.closest("dialog")) {
      clicked = target.closest("button, select, [role=tree]");
    }
  }

  /** Runs before the control's own handlers. */
  function onKeyDownCapture(event: KeyboardEvent): void {
    if (!clicked) return;
    if (movesFocus(clicked, event.key)) clicked = null;
    else if (event.target === clicked && yieldsKey(clicked, event.key) && runShortcut(event)) {
      event.stopPropagation();
    }
  }

  function onKeyDown(event: KeyboardEvent): void {
    const { target, key } = event;
    if (!(target instanceof Element && usesKey(target, key))) runShortcut(event);
  }

  /** Returns whether the key was a shortcut. */
  function runShortcut(event: KeyboardEvent): boolean {
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return false;
    const key = keyName(event);
    const shortcut = shortcuts.find(({ keys }) => keys.includes(key));
    if (!shortcut || shortcut.applies?.() === false) return false;
    event.preventDefault();
    if (shortcut.repeats || !event.repeat) shortcut.run(shortcut.keys.indexOf(key));
    return true;
  }

  const listening = new AbortController();
  const { signal } = listening;
  addEventListener("pointerdown", onPointerDown, { signal });
  addEventListener("keydown", onKeyDownCapture, { signal, capture: true });
  addEventListener("keydown", onKeyDown, { signal });
  return () => listening.abort();
}

/** Shift is part of the name unless it was needed to type the character, as with `?`. */
function keyName({ key, shiftKey }: KeyboardEvent): string {
  const letter = /^[a-z]$/i.test(key);
  const name = letter ? key.toLowerCase() : key;
  return shiftKey && (letter || key.length > 1) ? `Shift+${name}` : name;
}

/** Whether this key shows that the user now navigates by keyboard. */
function movesFocus(clicked: Element, key: string): boolean {
  return key === "Tab" || (clicked.matches("[role=tree]") && /^Arrow(Up|Down)$/.test(key));
}

/** Whether a control that was clicked gives up a key that it would otherwise act on. */
function yieldsKey(clicked: Element, key: string): boolean {
  if (clicked.matches("[role=tree]")) return isSideways(key);
  return key === " " || clicked.matches("select, [role=tab]");
}

function isSideways(key: string): boolean {
  return key === "ArrowLeft" || key === "ArrowRight";
}

/** Whether the browser itself acts on this key while `focused` has the focus. */
function usesKey(focused: Element, key: string): boolean {
  if (focused.closest("input, textarea, [contenteditable], dialog")) return true;
  const menu = focused.closest("select");
  // Typing finds an option, so a menu has no use for a character that none of them holds.
  if (menu) return !/^\S$/.test(key) || menu.textContent.toLowerCase().includes(key.toLowerCase());
  if (key === " ") return focused.matches("button:not([role=tab]), summary");
  if (key === "Home" || key === "End")
    return Boolean(scrollerOf(focused)?.closest("[role=tabpanel]"));
  const scrolls = /auto|scroll/.test(getComputedStyle(focused).overflowX);
  return isSideways(key) && scrolls && focused.scrollWidth > focused.clientWidth;
}
