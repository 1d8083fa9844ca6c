/** The only code that loads before a poster is clicked. It must not import the replay's code. */

import "../../ui/base.css";
import "./posters.css";
import type { HourLoader } from "../replay/viewer";
import { ClipSlot } from "./clip-slot";
import type { EmbedController } from "./embed-controller";
import { readOptions } from "./options";

export function showPosters(load: HourLoader): void {
  const options = readOptions(location.search);
  if (options.theme) document.documentElement.dataset.theme = options.theme;

  let controller: EmbedController | undefined;
  let opening: Promise<EmbedController> | undefined;

  async function open(slot: ClipSlot, playing: boolean): Promise<EmbedController> {
    slot.state = "loading";
    try {
      const { EmbedController } = await import("./embed-controller");
      controller ??= new EmbedController(load, options);
      await controller.show(slot, playing);
      return controller;
    } catch (error) {
      slot.fail(`This did not load. ${(error as Error).message}`);
      throw error;
    }
  }

  function start(slot: ClipSlot, playing: boolean): void {
    opening = open(slot, playing);
    opening.catch(() => {}); // The slot shows the error.
  }

  // On the document, since a post adds slots after it has loaded.
  document.addEventListener("click", ({ target }) => {
    const element = (target as Element).closest(".clip-slot > .poster")?.parentElement;
    const slot = element && new ClipSlot(element);
    if (slot) start(slot, !slot.isStill);
  });

  const firstElement = document.querySelector<HTMLElement>(".clip-slot");
  if (!firstElement) return;
  const first = new ClipSlot(firstElement);
  if (!first.poster) start(first, options.autoplay);
  else if (options.autoplay && !matchMedia("(prefers-reduced-motion: reduce)").matches) {
    whenVisible(first.element, () => opening ?? start(first, true));
  }

  const opened = () => (opening ??= open(first, false));
  Object.assign(window, {
    replayer: new LazyScriptHandle(opened, () => controller?.handle, first),
  });
}

function whenVisible(element: Element, act: () => void): void {
  const observer = new IntersectionObserver((changes) => {
    if (!changes.some(({ isIntersecting }) => isIntersecting)) return;
    observer.disconnect();
    act();
  });
  observer.observe(element);
}

/** `window.replayer`. A call that needs the replay loads it, paused. */
class LazyScriptHandle {
  readonly #opened: () => Promise<EmbedController>;
  readonly #loaded: () => EmbedController["handle"];
  readonly #first: ClipSlot;

  constructor(
    opened: () => Promise<EmbedController>,
    loaded: () => EmbedController["handle"],
    first: ClipSlot,
  ) {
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

  #use(act: (handle: NonNullable<EmbedController["handle"]>) => void): void {
    const handle = this.#loaded();
    if (handle) act(handle);
    else void this.ready.then(() => this.#use(act));
  }
}
