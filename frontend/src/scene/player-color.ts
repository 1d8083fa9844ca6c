/** Each stands out against grass, sand and sea, and from the others. */
const PALETTE = ["#f2603d", "#3d7bf2", "#e84fa0", "#8b5cf6", "#f5a623", "#12a9b8", "#b3263e"];

const claimed = new Map<string, string>();

/**
 * A player's CSS colour, the same in the scene and in every panel.
 * The name picks it, unless another player on this page has it already and one is still free.
 */
export function playerColor(name: string): string {
  let color = claimed.get(name);
  if (!color) {
    let hash = 0;
    for (const letter of name) hash = (hash * 31 + (letter.codePointAt(0) ?? 0)) >>> 0;
    const choices = PALETTE.map((_, step) => PALETTE[(hash + step) % PALETTE.length]);
    const taken = new Set(claimed.values());
    color = choices.find((choice) => !taken.has(choice)) ?? choices[0];
    claimed.set(name, color);
  }
  return color;
}
