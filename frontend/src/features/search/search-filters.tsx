import "./search-filters.css";
import { ListFilter } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";
import type { Counts } from "../../api/schema";
import { IconButton } from "../../ui/icon-button";
import { Picker } from "../../ui/picker";
import { HIT_KINDS, type HitKind, type SearchQuery } from "./search-query";

interface Props {
  search: SearchQuery;
  /** The tools, speakers and files in scope. */
  choices?: Counts;
  onAsk(part: Partial<SearchQuery>): void;
  /** The choice of scope. */
  children: ComponentChildren;
}

export function SearchFilters({ search, choices, onAsk, children }: Props) {
  const files = useId();
  const isNarrowed = Boolean(search.speaker || search.file || search.hours);
  const [opened, setOpened] = useState(isNarrowed);
  const showsMore = opened || isNarrowed;

  function toggleMore(): void {
    setOpened(!showsMore);
    if (isNarrowed) onAsk({ speaker: undefined, file: undefined, hours: undefined });
  }

  return (
    <div class="search-filters">
      {children}
      <Picker
        label="Kind"
        options={[undefined, ...(Object.keys(HIT_KINDS) as HitKind[])]}
        value={search.kind}
        format={(kind) => (kind ? HIT_KINDS[kind] : "Any kind")}
        onPick={(kind) => onAsk({ kind })}
      />
      <Picker
        label="Tool"
        options={[...new Set([undefined, ...(choices?.tools ?? []), search.tool])]}
        value={search.tool}
        format={(tool) => tool ?? "Any tool"}
        onPick={(tool) => onAsk({ tool })}
      />
      <IconButton
        icon={ListFilter}
        label={isNarrowed ? "Clear hours, file and speaker" : "Filter by hours, file or speaker"}
        aria-expanded={showsMore}
        onClick={toggleMore}
      />
      {showsMore && (
        <div class="search-more-filters">
          <label>
            Hours
            <input
              name="hours"
              placeholder="11-30"
              autoComplete="off"
              maxLength={20}
              value={search.hours ?? ""}
              onInput={(event) => onAsk({ hours: event.currentTarget.value || undefined })}
            />
          </label>
          <label>
            File
            <input
              name="file"
              list={files}
              placeholder="MEMORY.md or *.py"
              autoCapitalize="off"
              autoComplete="off"
              spellcheck={false}
              value={search.file ?? ""}
              onInput={(event) => onAsk({ file: event.currentTarget.value || undefined })}
            />
          </label>
          <datalist id={files}>
            {choices?.files.map((path) => (
              <option key={path} value={path} />
            ))}
          </datalist>
          <Picker
            label="Speaker"
            options={[...new Set([undefined, ...(choices?.speakers ?? []), search.speaker])]}
            value={search.speaker}
            format={(speaker) => speaker ?? "Any speaker"}
            onPick={(speaker) => onAsk({ speaker })}
          />
        </div>
      )}
    </div>
  );
}
