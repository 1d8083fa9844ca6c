/** What an embed's query string asks for. */
export interface Options {
  autoplay: boolean;
  loop: boolean;
  theme: "light" | "dark" | undefined;
  /** `world` and the names of side panels. Null means all that are shared. */
  panels: string[] | null;
}

export function readOptions(search: string): Options {
  const query = new URLSearchParams(search);
  const isOn = (name: string) => ["", "1", "true"].includes(query.get(name) ?? "0");
  return {
    autoplay: isOn("autoplay"),
    loop: isOn("loop"),
    theme: (["light", "dark"] as const).find((theme) => theme === query.get("theme")),
    panels: query.get("panels")?.match(/[a-z]+/g) ?? null,
  };
}
