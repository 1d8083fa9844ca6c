import "../features/embed/shelf.css";
