import type { Viewer } from "./viewer";

/** `window.replayer`: the player as scripts and tests drive it. */
export function scriptHandle(viewer: Viewer) {
  const { player, island } = viewer;
  return {
    ready: viewer.ready,
    seek: (t: number) => viewer.seek(t),
    play: () => player.play(),
    pause: () => player.pause(),
    state: () => island.state(),
    get time(): number {
      return player.time.peek();
    },
    get speed(): number {
      return player.speed.peek();
    },
    set speed(speed: number) {
      if (!Number.isFinite(speed) || speed <= 0) {
        throw new RangeError(`The speed must be a number above 0, not ${speed}.`);
      }
      player.speed.value = speed;
    },
  };
}
