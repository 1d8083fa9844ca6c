import "../features/runs/library.css";
import { mountPictures } from "../features/thumbnails/picture";

mountPictures(document);
