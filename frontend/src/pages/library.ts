import "../features/posts/featured.css";
import "../features/runs/library.css";
import "../ui/live.css";
import { keepPageUp } from "../ui/keep-up";

keepPageUp();
