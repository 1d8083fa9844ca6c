import { render } from "preact";
import { type Link, readLink } from "../replay/link";
import { scriptHandle } from "../replay/script-handle";
import { type HourLoader, Viewer } from "../replay/viewer";
import type { ClipSlot } from "./clip-slot";
import { defaultLoop, EmbedView } from "./embed-view";
import { followAddress, namedPage } from "./exported-address";
import type { Options } from "./options";

/** Owns the page's one viewer, and moves it to whichever slot is opened. */
export class EmbedController {
  handle: ReturnType<typeof scriptHandle> | undefined;

  #viewer: Viewer | undefined;
  #slot: ClipSlot | undefined;
  /** Slots open in the order of the clicks. */
  #queue: Promise<unknown> = Promise.resolve();
  /** It was playing when it left the view. */
  #interrupted = false;
  readonly #observer = new IntersectionObserver((changes) => {
    this.#onVisibilityChange(changes[changes.length - 1].isIntersecting);
  });

  constructor(
    private readonly load: HourLoader,
    private readonly options: Options,
  ) {}

  /** Resolves once the slot shows its first frame. */
  show(slot: ClipSlot, playing: boolean): Promise<void> {
    const shown = this.#queue.then(() => this.#show(slot, playing));
    this.#queue = shown.catch(() => {});
    return shown;
  }

  async #show(slot: ClipSlot, playing: boolean): Promise<void> {
    this.#close();
    slot.state = "loading";
    const viewer = await this.#open(slot);
    const { playback } = viewer;
    playback.loop.value = defaultLoop(viewer, this.options);

    const hadFocus = document.activeElement === slot.poster;
    this.#slot = slot;
    viewer.island.restore();
    const onClose = () => {
      this.#shutDown();
      slot.poster?.focus();
    };
    render(<EmbedView {...{ viewer, slot, onClose }} options={this.options} />, slot.mount);
    await viewer.ready;
    await viewer.island.drawn();

    slot.state = "open";
    if (hadFocus) slot.mount.querySelector<HTMLElement>(".play")?.focus({ preventScroll: true });
    // These grow as they open, which can put their controls out of sight.
    if (slot.isTile || window.top === window) {
      slot.element.scrollIntoView({ block: "nearest", behavior: "instant" });
    }
    this.handle ??= scriptHandle(viewer);
    this.#observer.observe(slot.element);
    if (playing) playback.play();
  }

  /** Reopening the last slot keeps its playhead. */
  async #open(slot: ClipSlot): Promise<Viewer> {
    if (!this.#viewer) this.#viewer = await this.#firstViewer(slot);
    else if (this.#viewer.manifest.url === slot.page) return this.#viewer;
    else if (!(await this.#viewer.open(slot.page, this.#linkOf(slot)))) {
      throw new Error(this.#viewer.openError.value?.message);
    }
    return this.#viewer;
  }

  async #firstViewer(slot: ClipSlot): Promise<Viewer> {
    const named = slot.poster ? undefined : namedPage();
    const first = () => this.load(slot.page);
    const source = await (named ? this.load(named).catch(first) : first());
    const viewer = new Viewer(source, this.#linkOf(slot), this.load);
    const { island } = viewer;
    if (slot.poster) {
      island.scrollsPage.value = true;
      // The browser has taken the WebGL context for another embed, so the poster is shown again.
      island.element.addEventListener("webglcontextlost", () => this.#shutDown(), true);
    } else followAddress(viewer, slot.page);
    return viewer;
  }

  /** The page's own query, such as `t` or `file`, overrides the clip's view. */
  #linkOf(slot: ClipSlot): Link {
    if (slot.isTile) return readLink(slot.view);
    const link = readLink(`${location.search}&${slot.view}`);
    // The clip's pose belongs to the clip's camera.
    const sameCamera = link.camera === readLink(slot.view).camera;
    return sameCamera ? link : { ...link, pose: readLink(location.search).pose };
  }

  #close(): void {
    if (!this.#slot) return;
    this.#observer.disconnect();
    this.#viewer?.playback.pause();
    render(null, this.#slot.mount);
    this.#slot.state = "closed";
    this.#slot = undefined;
    this.#interrupted = false;
  }

  #shutDown(): void {
    this.#close();
    this.#viewer?.island.release();
  }

  /** A browser has about sixteen WebGL contexts for a whole page, and a post may hold more. */
  #onVisibilityChange(visible: boolean): void {
    if (!this.#viewer) return;
    const { playback, island } = this.#viewer;
    if (visible) {
      island.restore();
      if (this.#interrupted) playback.play();
      this.#interrupted = false;
    } else {
      this.#interrupted = playback.playing.peek();
      playback.pause();
      island.release();
    }
  }
}
