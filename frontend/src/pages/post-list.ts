import "../features/posts/editor/post-list.css";
