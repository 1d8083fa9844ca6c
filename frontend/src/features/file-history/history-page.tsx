import "./history-page.css";
import { ArrowRight, ListFilter, Play } from "lucide-preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { api } from "../../api/client";
import type { AgentFile } from "../../api/schema";
import { currentAddress, setQuery } from "../../ui/address";
import { useLoadable } from "../../ui/async";
import { Choice, LoadingOrError } from "../../ui/content/controls";
import { formatCount } from "../../ui/format";
import { Picker } from "../../ui/picker";
import { Changes } from "./changes";
import { explain, hourOf, timeOf } from "./file";
import { filterLines, LineList } from "./line-list";
import { SizeChart } from "./size-chart";
import { VersionList } from "./version-list";
import { readView, TABS, type View, writeView } from "./view";

const TAB_NAMES = ["Blame", "Changes", "Removed lines"];
/** Lets a held arrow key pass over versions without asking for each. */
const LINES_DELAY_MS = 60;

export function HistoryPage({ file }: { file: AgentFile }) {
  const { versions } = file;
  const [view, setView] = useState(() => readView(location.search, versions.length));
  const change = (part: Partial<View>) => setView({ ...view, ...part });
  useEffect(() => setQuery(writeView(view, versions.length, currentAddress().search)), [view]);

  const version = versions[view.version];
  const from = view.from ?? view.version - 1;
  const indexes = useMemo(() => [...versions.keys()], [versions]);
  const nameOf = (index: number) =>
    versions[index]
      ? `v${index + 1} · ${hourOf(versions[index])}, ${timeOf(versions[index])}`
      : "No file";
  const choose = (index: number) => change({ version: index, unfolded: [] });

  return (
    <>
      <SizeChart file={file} chosen={view.version} onChoose={choose} />
      <div class="history-panes">
        <VersionList versions={versions} chosen={view.version} onChoose={choose} />
        <section>
          <header>
            <Choice
              options={TAB_NAMES}
              chosen={TAB_NAMES[TABS.indexOf(view.tab)]}
              onChoose={(name) => change({ tab: TABS[TAB_NAMES.indexOf(name)] })}
            />
            {view.tab === "changes" ? (
              <span class="history-range">
                <Picker
                  label="From"
                  options={[-1, ...indexes]}
                  value={from}
                  format={nameOf}
                  onPick={(index) => change({ from: index })}
                />
                <ArrowRight size={12} />
                <Picker
                  label="To"
                  options={indexes}
                  value={view.version}
                  format={nameOf}
                  onPick={choose}
                />
              </span>
            ) : (
              <label class="history-filter">
                <ListFilter size={14} />
                <input
                  type="search"
                  aria-label="Filter lines"
                  placeholder="Filter lines"
                  value={view.filter}
                  onInput={(event) => change({ filter: event.currentTarget.value })}
                />
              </label>
            )}
          </header>
          {view.tab === "changes" ? (
            <Changes file={file} before={versions[from]} after={version} />
          ) : (
            <TracedLines file={file} view={view} onChange={change} />
          )}
          <footer>
            <span>
              <b>{nameOf(view.version)}.</b> {explain(version)}
            </span>
            <a class="button" href={version.url}>
              <Play size={12} /> Watch
            </a>
          </footer>
        </section>
      </div>
    </>
  );
}

interface TracedProps {
  file: AgentFile;
  view: View;
  onChange(part: Partial<View>): void;
}

function TracedLines({ file, view: { tab, version, filter, unfolded }, onChange }: TracedProps) {
  const params = { path: file, query: { version } };
  const answer = useLoadable(
    (signal) => api("get", "/api/v1/runs/{run}/{agent}/history/{path}", { params, signal }),
    [file, version],
    LINES_DELAY_MS,
  );
  const { value } = answer;
  const [present, removed] = useMemo(
    () => [value?.lines, value?.removed].map((lines) => filterLines(lines ?? [], filter)),
    [value, filter],
  );
  if (!value) return <LoadingOrError on={answer} />;

  const isBlame = tab === "blame";
  const lines = isBlame ? present : removed;
  const nothing = isBlame
    ? "This version has no lines of text."
    : "No line had been removed by this version.";
  return (
    <>
      {isBlame && filter && removed.length > 0 && (
        <p class="notice">
          The filter {present.length > 0 && "also"} finds{" "}
          {formatCount(removed.length, "removed line")}.
          <button type="button" class="text-button" onClick={() => onChange({ tab: "removed" })}>
            Show
          </button>
        </p>
      )}
      {!isBlame && lines.length > 0 && (
        <p class="history-columns">
          <span>Added</span>
          <span>Removed</span>
        </p>
      )}
      {lines.length === 0 ? (
        <p class="empty">{filter ? "No line matches." : nothing}</p>
      ) : (
        <LineList
          key={`${tab} ${filter}`}
          label={isBlame ? "Blame" : "Removed lines"}
          lines={lines}
          versions={value.versions}
          filter={filter}
          unfolded={(isBlame && unfolded) || []}
          onUnfold={(numbers) => onChange({ unfolded: numbers })}
        />
      )}
    </>
  );
}
