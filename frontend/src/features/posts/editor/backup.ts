/** Text that the server does not have yet, kept in this browser. Each tab has its own copy. */

import type { PostItem } from "../../../api/schema";
import type { Text } from "./merge";

interface Unsaved {
  /** The saved post that `text` was edited from. */
  base: PostItem;
  text: Text;
  /** Sent without an answer, so the server may or may not have it. */
  unanswered?: Text;
}

export class Backup {
  readonly #prefix: string;
  readonly #key: string;

  constructor(post: string) {
    this.#prefix = `unsaved post ${post} `;
    this.#key = `${this.#prefix}${Date.now()} ${Math.random()}`;
  }

  /** Takes over the newest copy that an earlier page left. */
  recover(): Unsaved | undefined {
    const key = this.#keys().sort().at(-1);
    if (!key) return undefined;
    const unsaved: Unsaved = JSON.parse(localStorage.getItem(key) as string);
    if (this.keep(unsaved)) localStorage.removeItem(key);
    return unsaved;
  }

  /** False if the browser has no room for it. */
  keep(unsaved: Unsaved): boolean {
    try {
      localStorage.setItem(this.#key, JSON.stringify(unsaved));
      return true;
    } catch {
      return false;
    }
  }

  clear(): void {
    localStorage.removeItem(this.#key);
  }

  clearForEveryTab(): void {
    for (const key of this.#keys()) localStorage.removeItem(key);
  }

  #keys(): string[] {
    return Object.keys(localStorage).filter((key) => key.startsWith(this.#prefix));
  }
}
