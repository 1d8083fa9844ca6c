/** Puts `Block_2` before `Block_10`. */
export const byName = new Intl.Collator("en", { numeric: true }).compare;

/** A regular expression's source that matches just this text. */
export function escapePattern(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}
