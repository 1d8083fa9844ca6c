import { loadFromServer } from "../features/embed/server";
import { showArticle } from "../features/posts/article";

showArticle(loadFromServer);
