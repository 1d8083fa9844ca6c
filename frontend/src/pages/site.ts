import "../ui/base.css";
import "./site.css";
