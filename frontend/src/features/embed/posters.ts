/** All that loads before a poster is clicked. Keep the player's code out of its imports. */

import "../../ui/base.css";
import "./posters.css";
import type { HourLoader } from "../replay/viewer";
import { readOptions } from "./options";
import type { Projector } from "./projector";
import { Screen } from "./screen";

export function showPosters(load: HourLoader): void {
  const options = readOptions(location.search);
  if (options.theme) document.documentElement.dataset.theme = options.theme;
  const screens = [...document.querySelectorAll<HTMLElement>(".screen")].map((e) => new Screen(e));
  const [first] = screens;
  if (!first) return;

  let projector: Projector | undefined;
  let opening: Promise<Projector> | undefined;

  async function open(screen: Screen, playing: boolean): Promise<Projector> {
    screen.state = "loading";
    try {
      const { Projector } = await import("./projector");
      projector ??= new Projector(load, options);
      await projector.show(screen, playing);
      return projector;
    } catch (error) {
      screen.fail(`This did not load. ${(error as Error).message}`);
      throw error;
    }
  }

  function start(screen: Screen, playing: boolean): void {
    opening = open(screen, playing);
    opening.catch(() => {}); // The screen says why.
  }

  for (const screen of screens) screen.poster?.addEventListener("click", () => start(screen, true));
  if (!first.poster) start(first, options.autoplay);
  else if (options.autoplay && !matchMedia("(prefers-reduced-motion: reduce)").matches) {
    whenSeen(first.element, () => opening ?? start(first, true));
  }

  const opened = () => (opening ??= open(first, false));
  Object.assign(window, { replayer: new PatientHandle(opened, () => projector?.handle, first) });
}

function whenSeen(element: Element, act: () => void): void {
  const observer = new IntersectionObserver((changes) => {
    if (!changes.some(({ isIntersecting }) => isIntersecting)) return;
    observer.disconnect();
    act();
  });
  observer.observe(element);
}

/** `window.replayer`. Whatever needs the player loads it, paused. */
class PatientHandle {
  readonly #opened: () => Promise<Projector>;
  readonly #loaded: () => Projector["handle"];
  readonly #first: Screen;

  constructor(opened: () => Promise<Projector>, loaded: () => Projector["handle"], first: Screen) {
    this.#opened = opened;
    this.#loaded = loaded;
    this.#first = first;
  }

  get ready(): Promise<void> {
    return this.#opened().then(() => {});
  }

  get time(): number {
    return this.#loaded()?.time ?? Number(new URLSearchParams(this.#first.view).get("t"));
  }

  get speed(): number {
    return this.#loaded()?.speed ?? Number(new URLSearchParams(this.#first.view).get("speed") ?? 1);
  }

  set speed(speed: number) {
    this.#use((handle) => Object.assign(handle, { speed }));
  }

  async seek(t: number): Promise<void> {
    await this.ready;
    await this.#loaded()?.seek(t);
  }

  play(): void {
    this.#use((handle) => handle.play());
  }

  pause(): void {
    this.#loaded()?.pause();
  }

  state() {
    return this.#loaded()?.state() ?? { t: this.time, entities: [] };
  }

  #use(act: (handle: NonNullable<Projector["handle"]>) => void): void {
    const handle = this.#loaded();
    if (handle) act(handle);
    else void this.ready.then(() => this.#use(act));
  }
}
