import "../features/sharing/gallery-list.css";
