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

/** A player's CSS colour. The name alone picks it, so it is the same in every panel and picture. */
export function playerColor(name: string): string {
  let hash = 0;
  for (const letter of name) hash = (hash * 41 + (letter.codePointAt(0) ?? 0)) >>> 0;
  return PALETTE[hash % PALETTE.length];
}
