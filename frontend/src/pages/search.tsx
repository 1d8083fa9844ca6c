import { render } from "preact";
import { SearchPage } from "../features/search/search-page";
import { listenForShortcuts } from "../ui/shortcuts";

const element = document.getElementById("search") as HTMLElement;
const focus = () => element.querySelector("input")?.focus();

render(<SearchPage />, element);
listenForShortcuts([{ keys: ["/"], description: "Search", run: focus }]);
focus();
