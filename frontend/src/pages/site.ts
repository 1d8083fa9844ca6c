import "../ui/base.css";
import "../ui/site.css";
import { mountSearch } from "../features/search/search-box";
import { followUpdates } from "../ui/update-notice";

const searchBox = document.getElementById("search-box");
if (searchBox) mountSearch(searchBox);

const updates = document.getElementById("updates");
if (updates) followUpdates(updates);
