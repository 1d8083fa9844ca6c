import "../features/runs/library.css";
