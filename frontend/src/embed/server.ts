import { ServerSource } from "../playback/server-source";
import { showPosters } from "./posters";

export function showServerPosters(): void {
  showPosters((page) => ServerSource.load(`/api/v1${page}`, location.href));
}
