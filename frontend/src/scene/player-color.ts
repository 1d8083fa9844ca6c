/** Each stands out against grass, sand and sea, and from the others. */
const PALETTE = [
  "#f2603d",
  "#3d7bf2",
  "#e84fa0",
  "#a5652f",
  "#8b5cf6",
  "#12a9b8",
  "#c22d47",
  "#4b4fc4",
  "#b83fd0",
  "#f5a623",
  "#56708f",
];

const given = new Map<string, string>();

/** A player's CSS colour: the one that its name picks, or if another has that, the next free one. */
export function playerColor(name: string): string {
  let color = given.get(name);
  if (!color) {
    let hash = 0;
    for (const letter of name) hash = (hash * 41 + (letter.codePointAt(0) ?? 0)) >>> 0;
    const choices = PALETTE.map((_, step) => PALETTE[(hash + step) % PALETTE.length]);
    const taken = new Set(given.values());
    color = choices.find((choice) => !taken.has(choice)) ?? choices[0];
    given.set(name, color);
  }
  return color;
}
