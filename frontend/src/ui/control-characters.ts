// biome-ignore lint/suspicious/noControlCharactersInRegex: it is for finding them.
const CONTROL_CHARACTERS = /[\0-\x08\v\f\x0e-\x1f\u202a-\u202e\u2066-\u2069]/g;
const CONTROL_PICTURES = 0x2400;

/**
 * Makes control characters visible: `␛` for a terminal's escape, and `⟨U+202E⟩` for the direction
 * override that would show `gnp.sh` as `hs.png`.
 */
export function showControlCharacters(text: string): string {
  return text.replace(CONTROL_CHARACTERS, (character) => {
    const code = character.charCodeAt(0);
    return code < 0x20
      ? String.fromCharCode(CONTROL_PICTURES + code)
      : `⟨U+${code.toString(16).toUpperCase()}⟩`;
  });
}
