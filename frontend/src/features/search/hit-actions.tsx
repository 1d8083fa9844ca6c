import { api } from "../../api/client";
import { MAX_HITS_PER_PAGE, MAX_TAGGED_AT_ONCE } from "../../api/constants";
import type { Hit } from "../../api/schema";
import { pageUrl } from "../../api/urls";
import { formatCount } from "../../ui/format";
import { AddToPost } from "../add-to-post/add-to-post";
import { SaveAsMeasure } from "../measures/save-as-measure";
import { TagThese } from "../notes/tag-these";
import { hitsQuery, inScope, type SearchQuery, writeSearchQuery } from "./search-query";

const limit = Math.min(MAX_HITS_PER_PAGE, MAX_TAGGED_AT_ONCE);

/** Tagging takes the hits that are listed. A measure counts in every run, agent and hour. */
export function HitActions({ search, shown }: { search: SearchQuery; shown: number }) {
  async function allHits(): Promise<Hit[]> {
    const query = { ...hitsQuery(search), limit };
    const { items, next } = await api("get", "/api/v1/search", { params: { query } });
    if (!next) return items;
    throw new Error(`At most ${formatCount(limit, "hit")} can be tagged. Narrow the search.`);
  }

  const everywhere = writeSearchQuery(inScope({ ...search, only: undefined }));
  return (
    <div class="hit-actions">
      <TagThese key={writeSearchQuery(search)} count={shown} load={allHits} />
      <SaveAsMeasure search={everywhere} run={search.run} />
      <AddToPost links={{ "The search": pageUrl("search", null, writeSearchQuery(search)) }} />
    </div>
  );
}
