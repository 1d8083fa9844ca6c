import "./search-box.css";
import { Search } from "lucide-preact";
import { render } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { pageUrl } from "../../api/urls";
import { listenForShortcuts } from "../../ui/shortcuts";
import { putSearchInAddress, searchInAddress } from "./dialog-address";
import type { SearchProps } from "./search-dialog";

const loadDialog = () => import("./search-dialog");

/** A button, and the `/` key. The dialog that they open is loaded when it is first wanted. */
export function SearchBox(props: SearchProps) {
  const [loaded, setLoaded] = useState<Awaited<ReturnType<typeof loadDialog>>>();
  const [open, setOpen] = useState(false);
  const [text, setText] = useState("");

  function show(): void {
    setOpen(true);
    loadDialog().then(setLoaded, () => location.assign(pageUrl("search")));
  }
  useLayoutEffect(
    () => listenForShortcuts([{ keys: ["/"], description: "Search", run: show }]),
    [],
  );

  // A link, a reload or Back brings the dialog up as it was.
  const [restored, setRestored] = useState<{ query: string; visit: number }>();
  useLayoutEffect(() => {
    let visit = 0;
    function restore(): void {
      const query = searchInAddress();
      setOpen(query !== null);
      if (query === null) return;
      setText(new URLSearchParams(query).get("q") ?? "");
      setRestored({ query, visit: ++visit });
      show();
    }
    restore();
    addEventListener("popstate", restore);
    return () => removeEventListener("popstate", restore);
  }, []);

  return (
    <>
      <button
        type="button"
        class="button search-button"
        aria-label="Search"
        aria-haspopup="dialog"
        aria-keyshortcuts="/"
        onClick={show}
      >
        <Search size={14} />
        <span>{text || "Search"}</span>
        <kbd>/</kbd>
      </button>
      {open && !loaded && (
        // Catches what is typed while the dialog loads, which would otherwise set off shortcuts.
        <input
          class="visually-hidden"
          aria-label="Search for"
          value={text}
          ref={(input) => input?.focus()}
          onInput={(event) => setText(event.currentTarget.value)}
        />
      )}
      {loaded && (
        <loaded.SearchDialog
          {...props}
          key={restored?.visit}
          first={restored?.query ?? ""}
          open={open}
          text={text}
          onText={setText}
          onClose={() => {
            setOpen(false);
            putSearchInAddress(null);
          }}
        />
      )}
    </>
  );
}

/** For a page that the server renders. The place is in `data-run` and `data-agent`. */
export function mountSearch(element: HTMLElement): void {
  const { run, agent } = element.dataset;
  render(<SearchBox run={run} agent={agent} />, element);
}
