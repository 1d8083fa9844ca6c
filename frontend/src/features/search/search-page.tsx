import { useEffect, useState } from "preact/hooks";
import { setQuery } from "../../ui/address";
import { inScope, readSearchQuery, scopesAround, writeSearchQuery } from "./search-query";
import { SearchView } from "./search-view";

const first = readSearchQuery(location.search);
const scopes = scopesAround(first, true);

export function SearchPage() {
  const [search, setSearch] = useState(first);
  useEffect(() => {
    const key = new URLSearchParams(location.search).get("key");
    const query = [writeSearchQuery(search), key && new URLSearchParams({ key })].filter(Boolean);
    setQuery(query.join("&"));
    document.title = `${search.q || "Search"} · Replayer`;
  }, [search]);

  return (
    <SearchView
      search={search}
      scopes={scopes}
      onScope={(name) => setSearch(inScope({ ...search, only: undefined }, scopes.get(name)))}
      onChange={setSearch}
    />
  );
}
