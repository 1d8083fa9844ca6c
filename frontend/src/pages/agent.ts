import "../overview/sheet.css";
import "../overview/shades.css";
import "../overview/agent-profile.css";
import "../overview/diary.css";
import { mountPictures } from "../pictures/picture";

mountPictures(document);
