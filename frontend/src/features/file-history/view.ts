/** The query string of a file's history, and the view that it stands for. */

export const TABS = ["blame", "changes", "removed"] as const;

export interface View {
  tab: (typeof TABS)[number];
  /** An index into the versions. URLs count them from 1. */
  version: number;
  /** What Changes compares with, if not the version before. -1 is an empty file. */
  from?: number;
  filter: string;
  /** The numbers of the lines whose earlier wordings are shown. */
  unfolded?: number[];
}

/** A value that makes no sense is read as if it were absent. */
export function readView(search: string, count: number): View {
  const query = new URLSearchParams(search);
  const index = (name: string, least: number) => {
    const number = Number.parseInt(query.get(name) ?? "", 10);
    return number >= least && number <= count ? number - 1 : undefined;
  };
  return {
    tab: TABS.find((tab) => tab === query.get("view")) ?? "blame",
    version: index("version", 1) ?? count - 1,
    from: index("from", 0),
    filter: query.get("q") ?? "",
    unfolded: query.get("wordings")?.match(/\d+/g)?.map(Number),
  };
}

/** `search` changed to describe the view. Defaults are left out, and other parameters kept. */
export function writeView(view: View, count: number, search: string) {
  const { tab, version, from, filter, unfolded } = view;
  const query = new URLSearchParams(search);
  const values = {
    view: tab === "blame" ? "" : tab,
    version: version === count - 1 ? "" : String(version + 1),
    from: from === undefined ? "" : String(from + 1),
    q: filter,
    wordings: unfolded?.join("."),
  };
  for (const [name, value] of Object.entries(values)) {
    if (value) query.set(name, value);
    else query.delete(name);
  }
  return query.toString();
}
