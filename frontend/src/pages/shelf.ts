import "../embed/shelf.css";
