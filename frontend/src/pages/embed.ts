import { showServerPosters } from "../features/embed/server";

showServerPosters();
