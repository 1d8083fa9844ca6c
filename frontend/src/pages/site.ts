import "../ui/base.css";
import "./site.css";
import "../overview/island.css";
import { mountSearch } from "../search/search-box";

const searchBox = document.getElementById("search-box");
if (searchBox) mountSearch(searchBox);
