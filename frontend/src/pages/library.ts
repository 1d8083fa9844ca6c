import "../features/posts/featured.css";
import "../features/runs/library.css";
import { refreshLiveMarks } from "../features/runs/live-marks";

refreshLiveMarks();
