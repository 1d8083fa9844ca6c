/**
 * Every change to the address bar goes through here. Safari throws if a page makes more than 100
 * in 30 seconds, so quick edits wait, and are then written together.
 */

const WRITE_EVERY_MS = 350;
/** This many writes may happen at once, so that a click updates the address immediately. */
const BURST = 8;

const waitingEdits = new Set<(address: URL) => void>();
let waitingState: object | undefined;
/** When the next write is allowed. A pause leaves this in the past, by at most one burst. */
let allowedAt = -Infinity;
let timer: ReturnType<typeof setTimeout> | undefined;

// After Back or Forward, what was waiting belongs to the entry that was left.
addEventListener("popstate", forgetWaiting);

/** The address, with the edits that are still waiting. */
export function currentAddress(): URL {
  const address = new URL(location.href);
  for (const edit of waitingEdits) edit(address);
  return address;
}

/** What the history remembers beside the address. */
export function currentState(): typeof history.state {
  return { ...history.state, ...waitingState };
}

/** Edits the current entry of the history, and adds to its state. */
export function editAddress(edit: (address: URL) => void, state?: object): void {
  waitingEdits.add(edit);
  if (state) waitingState = { ...waitingState, ...state };
  const wait = allowedAt - performance.now();
  if (wait > 0) timer ??= setTimeout(writeAddressNow, wait);
  else writeAddressNow();
}

/** Replaces all that follows the `?`. */
export function setQuery(query: string, state?: object): void {
  editAddress((address) => {
    address.search = query;
  }, state);
}

/** Sets one parameter of the address. Null removes it. */
export function setParameter(name: string, value: string | null): void {
  editAddress(({ searchParams }) => {
    if (value === null) searchParams.delete(name);
    else searchParams.set(name, value);
  });
}

/** Adds an entry to the history. */
export function pushAddress(address: URL | string, state: object | null = null): void {
  writeAddressNow();
  history.pushState(state, "", address);
  countWrite();
}

/** Writes what is waiting, and adds to the state. For when the page is about to be left. */
export function writeAddressNow(state?: object): void {
  const [address, changedState] = [currentAddress(), state ?? waitingState];
  const wholeState = { ...currentState(), ...state };
  forgetWaiting();
  if (address.href === location.href && !changedState) return;
  history.replaceState(wholeState, "", address);
  countWrite();
}

function forgetWaiting(): void {
  clearTimeout(timer);
  timer = waitingState = undefined;
  waitingEdits.clear();
}

function countWrite(): void {
  allowedAt = Math.max(allowedAt, performance.now() - BURST * WRITE_EVERY_MS) + WRITE_EVERY_MS;
}
