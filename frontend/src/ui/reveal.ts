// biome-ignore lint/suspicious/noControlCharactersInRegex: it is for finding them.
const UNSEEN = /[\0-\x08\v\f\x0e-\x1f\u202a-\u202e\u2066-\u2069]/g;
const CONTROL_PICTURES = 0x2400;

/**
 * Spells out the characters that act on text without showing: `␛` for a terminal's escape, and
 * `⟨U+202E⟩` for the direction override that would pass `gnp.sh` off as `hs.png`.
 */
export function reveal(text: string): string {
  return text.replace(UNSEEN, (character) => {
    const code = character.charCodeAt(0);
    return code < 0x20
      ? String.fromCharCode(CONTROL_PICTURES + code)
      : `⟨U+${code.toString(16).toUpperCase()}⟩`;
  });
}
