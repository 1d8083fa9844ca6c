import { showPosters } from "./posters";

export function showServerPosters(): void {
  showPosters(async (page) => {
    const { ServerSource } = await import("../../playback/server-source");
    return ServerSource.ofPage(page);
  });
}
