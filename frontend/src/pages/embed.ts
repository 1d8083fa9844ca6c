import { showServerPosters } from "../embed/server";

showServerPosters();
