import { effect } from "@preact/signals";
import { render } from "preact";
import { scriptHandle } from "../replay/handle";
import { type Link, readLink } from "../replay/link";
import { type HourLoader, Viewer } from "../replay/viewer";
import { ContextLease } from "./context-lease";
import { EmbedPlayer } from "./embed-player";
import type { Options } from "./options";
import type { Screen } from "./screen";

/** A page's one player, which moves to whichever screen is opened. */
export class Projector {
  handle: ReturnType<typeof scriptHandle> | undefined;

  #viewer: Viewer | undefined;
  #lease: ContextLease | undefined;
  #screen: Screen | undefined;
  /** Screens open in the order of the clicks. */
  #queue: Promise<unknown> = Promise.resolve();
  /** It was playing when it left the view. */
  #interrupted = false;
  readonly #observer = new IntersectionObserver((changes) => {
    this.#onSight(changes[changes.length - 1].isIntersecting);
  });

  constructor(
    private readonly load: HourLoader,
    private readonly options: Options,
  ) {}

  /** Resolves once the screen has its first frame. */
  show(screen: Screen, playing: boolean): Promise<void> {
    const shown = this.#queue.then(() => this.#show(screen, playing));
    this.#queue = shown.catch(() => {});
    return shown;
  }

  async #show(screen: Screen, playing: boolean): Promise<void> {
    this.#close();
    screen.state = "loading";
    const viewer = await this.#open(screen);
    const { player, manifest } = viewer;
    if (this.options.loop) player.loop.value = [manifest.start ?? 0, manifest.duration];

    const hadFocus = document.activeElement === screen.poster;
    this.#screen = screen;
    this.#lease?.take();
    const onClose = () => {
      this.#close();
      screen.poster?.focus();
    };
    render(
      <EmbedPlayer {...{ viewer, screen, onClose }} asked={this.options.panels} />,
      screen.mount,
    );
    await viewer.ready;
    await viewer.island.drawn();

    screen.state = "open";
    if (hadFocus) screen.mount.querySelector<HTMLElement>(".play")?.focus({ preventScroll: true });
    if (screen.isTile) screen.element.scrollIntoView({ block: "nearest", behavior: "instant" });
    this.#lease ??= ContextLease.of(viewer.island.element, () => this.#onEviction());
    this.handle ??= scriptHandle(viewer);
    this.#observer.observe(screen.element);
    if (playing) player.play();
  }

  /** A screen that was the last one open keeps its place. */
  async #open(screen: Screen): Promise<Viewer> {
    const link = this.#linkOf(screen);
    if (!this.#viewer) {
      const page = screen.poster ? screen.page : decodeURI(location.hash) || screen.page;
      const source = await this.load(page).catch((error) => {
        if (page === screen.page) throw error;
        return this.load(screen.page);
      });
      this.#viewer = new Viewer(source, link, this.load);
      if (!screen.poster) keepHourInAddress(this.#viewer);
    } else if (this.#viewer.manifest.url === screen.page) return this.#viewer;
    else if (!(await this.#viewer.open(screen.page, link))) {
      throw new Error(this.#viewer.openError.value?.message);
    }
    this.#viewer.player.speed.value = screen.speed;
    return this.#viewer;
  }

  /** The page's own query, such as `t` or `file`, overrides the clip's view. */
  #linkOf(screen: Screen): Link {
    return readLink(screen.isTile ? screen.view : `${location.search}&${screen.view}`);
  }

  #close(): void {
    if (!this.#screen) return;
    this.#observer.disconnect();
    this.#viewer?.player.pause();
    render(null, this.#screen.mount);
    this.#screen.state = "closed";
    this.#screen = undefined;
    this.#interrupted = false;
  }

  #onSight(visible: boolean): void {
    const player = this.#viewer?.player;
    if (visible) {
      this.#lease?.take();
      if (this.#interrupted) player?.play();
    } else this.#lease?.release();
    this.#interrupted = !visible && player?.playing.peek() === true;
    if (!visible) player?.pause();
  }

  /** The browser has given the context to another player, so the poster stands in. */
  #onEviction(): void {
    if (this.#screen?.poster) this.#close();
    else this.#lease?.take();
  }
}

/** In an exported run, so that a reload or a copied address opens the same hour. */
function keepHourInAddress(viewer: Viewer): void {
  effect(() => history.replaceState(null, "", viewer.manifest.url));
}
