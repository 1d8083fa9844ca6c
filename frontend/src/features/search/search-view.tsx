import "./search-view.css";
import { Regex, Search, WholeWord, X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { api } from "../../api/client";
import { HITS_PER_PAGE, MAX_HITS_PER_PAGE, MAX_QUERY_LENGTH } from "../../api/constants";
import { Invalid } from "../../api/http";
import { currentState, writeAddressNow } from "../../ui/address";
import { useLoadable } from "../../ui/async";
import { Choice, LoadingOrError } from "../../ui/content/controls";
import { IconButton } from "../../ui/icon-button";
import { useKeepUp } from "../../ui/keep-up";
import { HitActions } from "./hit-actions";
import { HitList } from "./hit-list";
import { HourCounts } from "./hour-counts";
import { SearchFilters } from "./search-filters";
import {
  type Cell,
  changeSearch,
  hasTerms,
  hitsQuery,
  isSameScope,
  nameCell,
  type Scope,
  type SearchQuery,
  writeSearchQuery,
} from "./search-query";

const HITS_DELAY_MS = 40;
/** Counting reads every hour, so it waits for a pause in the typing. */
const COUNTS_DELAY_MS = 220;
/** In a larger library, counting a common word in every run takes seconds, so it waits for a click. */
const ENOUGH_HOURS = 1000;

const HINTS = {
  text: "Any part of a word will do, in any script or letter case. Hits come in time order, so the first is the first mention.",
  word: "Only whole words match: “verified” does not find “unverified”.",
  regex: "Write a regular expression, such as first time|discover(y|ed). Letter case is ignored.",
};

const MODES = [
  { match: "word", icon: WholeWord, label: "Whole words" },
  { match: "regex", icon: Regex, label: "Regular expression" },
] as const;

interface Props {
  search: SearchQuery;
  scopes: Map<string, Scope>;
  onScope(name: string): void;
  onChange(search: SearchQuery): void;
  onOpen?(url: string): boolean;
  /** Whether it is in a dialog that has been closed. */
  hidden?: boolean;
  children?: ComponentChildren;
}

/** The search field, filters and results, for both the dialog and the page. */
export function SearchView({ search, scopes, onScope, onChange, onOpen, ...rest }: Props) {
  const { hidden, children } = rest;
  const root = useRef<HTMLElement>(null);
  const asked = hasTerms(search);
  const { only, ...whole } = search;
  const pick = (only?: Cell) => onChange({ ...search, only });
  const ask = (part: Partial<SearchQuery>) => onChange(changeSearch(search, part));

  // The history remembers which hit was opened, so that Back returns to that place in the list.
  const query = writeSearchQuery(search);
  const [opened] = useState<{ query: string; place: number } | undefined>(currentState().openedHit);
  const focused = opened?.query === query ? opened.place : undefined;
  const wanted = focused && focused >= HITS_PER_PAGE ? focused + HITS_PER_PAGE : HITS_PER_PAGE;
  const limit = Math.min(wanted, MAX_HITS_PER_PAGE);
  function open(url: string, place: number): boolean {
    writeAddressNow({ openedHit: { query, place } });
    return onOpen?.(url) ?? false;
  }

  const params = { query: { ...hitsQuery(search), limit } };
  const answer = useLoadable(
    asked
      ? (signal) => api("get", "/api/v1/search", { params, signal }).catch(whyInvalid)
      : undefined,
    [query, limit],
    HITS_DELAY_MS,
  );
  const refusal = typeof answer.value === "string" ? answer.value : undefined;
  const hits = typeof answer.value === "object" ? answer.value : undefined;
  const [countedInFull, setCountedInFull] = useState<string>();
  const counted = writeSearchQuery(whole);
  const enough_hours = countedInFull === counted ? undefined : ENOUGH_HOURS;
  const counts = useLoadable(
    (signal) =>
      api("get", "/api/v1/search/counts", {
        params: { query: { ...whole, enough_hours } },
        signal,
      }),
    [counted, enough_hours],
    COUNTS_DELAY_MS,
  );
  useKeepUp(search.run, () => Promise.all([answer.refresh(), counts.refresh()]), hidden || !asked);
  const scope = [...scopes].find(([, place]) => isSameScope(place, search))?.[0] ?? "";

  useLayoutEffect(() => {
    if (!answer.busy) root.current?.querySelector(".search-results")?.scrollTo(0, 0);
  }, [answer.busy]);

  function onKeyDown(event: KeyboardEvent): void {
    const field = root.current?.querySelector("input");
    const stops = [field, ...(root.current?.querySelectorAll<HTMLElement>(".hit") ?? [])];
    const at = stops.indexOf(event.target as HTMLElement);
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (at < 0 || event.isComposing) return;
    if (step) stops[at + step]?.focus();
    else if (event.key === "Enter" && at === 0 && !answer.busy) stops[1]?.click();
    else return;
    event.preventDefault();
  }

  return (
    <search ref={root} class="search-view" onKeyDown={onKeyDown}>
      <div class="search-field" data-match={search.match}>
        <Search size={18} />
        <input
          type="text"
          aria-label="Search for"
          placeholder="Transcripts, chat, files, events and notes"
          enterKeyHint="search"
          autoCapitalize="off"
          autoComplete="off"
          spellcheck={false}
          maxLength={MAX_QUERY_LENGTH}
          value={search.q}
          onInput={(event) => ask({ q: event.currentTarget.value })}
        />
        {MODES.map(({ match, icon, label }) => (
          <IconButton
            key={match}
            icon={icon}
            label={label}
            aria-pressed={search.match === match}
            onClick={() => ask({ match: search.match === match ? undefined : match })}
          />
        ))}
        {children}
      </div>
      <SearchFilters search={search} choices={counts.value} onAsk={ask}>
        <Choice options={[...scopes.keys()]} chosen={scope} onChoose={onScope} />
      </SearchFilters>
      <div class="search-results" aria-busy={answer.busy}>
        {!asked && <p class="empty">{HINTS[search.match ?? "text"]}</p>}
        {refusal && (
          <p class="empty" role="alert">
            {refusal}
          </p>
        )}
        {asked && !answer.value && <LoadingOrError on={answer} />}
        {hits?.items.length === 0 && (
          <div class="empty" role="status">
            <strong>No hits</strong>
            {only && (
              <button type="button" class="text-button" onClick={() => pick()}>
                Search all hours
              </button>
            )}
            {scope !== "Everything" && (
              <button type="button" class="text-button" onClick={() => onScope("Everything")}>
                Search everything
              </button>
            )}
          </div>
        )}
        {hits && hits.items.length > 0 && (
          <>
            <HourCounts
              counts={counts}
              picked={only}
              onPick={pick}
              onCountAll={() => setCountedInFull(counted)}
            >
              {only && (
                <button type="button" class="chip" onClick={() => pick()}>
                  Only {nameCell(only, counts.value?.items ?? [])} <X size={11} />
                </button>
              )}
            </HourCounts>
            <HitActions search={search} shown={hits.items.length} />
            <HitList
              first={hits}
              question={answer}
              scope={search}
              focused={focused}
              onOpen={open}
            />
          </>
        )}
      </div>
    </search>
  );
}

/** A half-typed pattern or range is no failure to load, so its cause is shown on its own. */
function whyInvalid(error: unknown): string {
  if (error instanceof Invalid) return error.message;
  throw error;
}
