import { render } from "preact";
import { useEffect, useState } from "preact/hooks";
import { readQuestion, scopesAround, writeQuestion } from "../features/search/question";
import { SearchView } from "../features/search/search-view";
import { listenForShortcuts } from "../ui/shortcuts";

const element = document.getElementById("search") as HTMLElement;
const first = readQuestion(location.search);
const scopes = scopesAround(first, true);
const focus = () => element.querySelector("input")?.focus();

function SearchPage() {
  const [question, setQuestion] = useState(first);
  useEffect(() => {
    const key = new URLSearchParams(location.search).get("key");
    const query = [writeQuestion(question), key && new URLSearchParams({ key })].filter(Boolean);
    history.replaceState(history.state, "", `?${query.join("&")}`);
    document.title = `${question.q || "Search"} · Replayer`;
  }, [question]);

  const { q, kind, tool } = question;
  return (
    <SearchView
      question={question}
      scopes={scopes}
      onScope={(name) => setQuestion({ q, kind, tool, ...scopes.get(name) })}
      onChange={setQuestion}
    />
  );
}

render(<SearchPage />, element);
listenForShortcuts([{ keys: ["/"], does: "Search", run: focus }]);
focus();
