import "../features/runs/shades.css";
import "../features/runs/agent-profile.css";
import "../features/runs/agent-page.css";
import "../features/story/own-words.css";
import { keepPageUp } from "../ui/keep-up";

keepPageUp();
