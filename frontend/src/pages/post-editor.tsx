import { render } from "preact";
import { loadFromServer } from "../features/embed/server";
import { showArticle } from "../features/posts/article";
import { EditorPage } from "../features/posts/editor/editor-page";

showArticle(loadFromServer);

const app = document.getElementById("app") as HTMLElement;
const { post = "", nonce = "", server } = app.dataset;
render(<EditorPage post={post} nonce={nonce} isPersonal={server === "personal"} />, app);
