import type { Viewer } from "./viewer";

/** `window.replayer`, which lets scripts and tests control playback. */
export function scriptHandle(viewer: Viewer) {
  const { playback, island } = viewer;
  return {
    ready: viewer.ready,
    seek: (t: number) => viewer.seek(t),
    play: () => playback.play(),
    pause: () => playback.pause(),
    state: () => island.state(),
    get time(): number {
      return playback.time.peek();
    },
    get speed(): number {
      return playback.speed.peek();
    },
    set speed(speed: number) {
      if (!Number.isFinite(speed) || speed <= 0) {
        throw new RangeError(`The speed must be a number above 0, not ${speed}.`);
      }
      playback.speed.value = speed;
    },
  };
}
