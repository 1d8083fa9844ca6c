import "../overview/library.css";
import { mountPictures } from "../pictures/picture";

mountPictures(document);
