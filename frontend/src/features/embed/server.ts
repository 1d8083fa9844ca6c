import type { HourLoader } from "../replay/viewer";
import { showPosters } from "./posters";

export const loadFromServer: HourLoader = async (page) => {
  const { ServerSource } = await import("../../playback/server-source");
  return ServerSource.ofPage(page);
};

export function showServerPosters(): void {
  showPosters(loadFromServer);
}
