import { render } from "preact";
import { scriptHandle } from "../replay/handle";
import { type Link, readLink } from "../replay/link";
import { type HourLoader, Viewer } from "../replay/viewer";
import { EmbedPlayer, restingLoop } from "./embed-player";
import { followAddress, namedPage } from "./exported-address";
import type { Options } from "./options";
import type { Screen } from "./screen";

/** A page's one player, which moves to whichever screen is opened. */
export class Projector {
  handle: ReturnType<typeof scriptHandle> | undefined;

  #viewer: Viewer | undefined;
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
    const { player } = viewer;
    player.loop.value = restingLoop(viewer, this.options);

    const hadFocus = document.activeElement === screen.poster;
    this.#screen = screen;
    viewer.island.restore();
    const onClose = () => {
      this.#shutDown();
      screen.poster?.focus();
    };
    render(<EmbedPlayer {...{ viewer, screen, onClose }} options={this.options} />, screen.mount);
    await viewer.ready;
    await viewer.island.drawn();

    screen.state = "open";
    if (hadFocus) screen.mount.querySelector<HTMLElement>(".play")?.focus({ preventScroll: true });
    // These grow as they open, which can put their controls out of sight.
    if (screen.isTile || window.top === window) {
      screen.element.scrollIntoView({ block: "nearest", behavior: "instant" });
    }
    this.handle ??= scriptHandle(viewer);
    this.#observer.observe(screen.element);
    if (playing) player.play();
  }

  /** A screen that was the last one open keeps its place. */
  async #open(screen: Screen): Promise<Viewer> {
    if (!this.#viewer) this.#viewer = await this.#firstViewer(screen);
    else if (this.#viewer.manifest.url === screen.page) return this.#viewer;
    else if (!(await this.#viewer.open(screen.page, this.#linkOf(screen)))) {
      throw new Error(this.#viewer.openError.value?.message);
    }
    return this.#viewer;
  }

  async #firstViewer(screen: Screen): Promise<Viewer> {
    const named = screen.poster ? undefined : namedPage();
    const first = () => this.load(screen.page);
    const source = await (named ? this.load(named).catch(first) : first());
    const viewer = new Viewer(source, this.#linkOf(screen), this.load);
    const { island } = viewer;
    if (screen.poster) {
      island.scrollsPage.value = true;
      // The browser has given the context to another player, so the poster stands in.
      island.element.addEventListener("webglcontextlost", () => this.#shutDown(), true);
    } else followAddress(viewer, screen.page);
    return viewer;
  }

  /** The page's own query, such as `t` or `file`, overrides the clip's view. */
  #linkOf(screen: Screen): Link {
    if (screen.isTile) return readLink(screen.view);
    const link = readLink(`${location.search}&${screen.view}`);
    // The clip's pose belongs to the clip's camera.
    const sameCamera = link.camera === readLink(screen.view).camera;
    return sameCamera ? link : { ...link, pose: readLink(location.search).pose };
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

  #shutDown(): void {
    this.#close();
    this.#viewer?.island.release();
  }

  /** A browser has about sixteen WebGL contexts for a whole page, and a post may hold more. */
  #onSight(visible: boolean): void {
    if (!this.#viewer) return;
    const { player, island } = this.#viewer;
    if (visible) {
      island.restore();
      if (this.#interrupted) player.play();
      this.#interrupted = false;
    } else {
      this.#interrupted = player.playing.peek();
      player.pause();
      island.release();
    }
  }
}
