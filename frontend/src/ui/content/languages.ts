/** The highlighter's languages, each with the file extensions and fence names that mean it. */
const NAMES = {
  bash: ["sh", "shell", "zsh"],
  diff: ["patch"],
  go: [],
  javascript: ["js", "mjs", "cjs", "jsx"],
  json: ["jsonl", "ndjson"],
  lua: ["luau"],
  markdown: ["md"],
  python: ["py"],
  typescript: ["ts", "tsx"],
};

export type Language = keyof typeof NAMES;

export function languageNamed(name: string): Language | undefined {
  const found = Object.entries<string[]>(NAMES).find(
    ([language, others]) => language === name || others.includes(name),
  );
  return found?.[0] as Language | undefined;
}

export function extensionOf(path: string): string {
  return /\.(\w+)$/.exec(path)?.[1].toLowerCase() ?? "";
}

export function languageOf(path: string): Language | undefined {
  return languageNamed(extensionOf(path));
}
