import { batch, effect, signal, untracked } from "@preact/signals";
import type { Playback } from "../../playback/playback";
import type { CameraMode } from "../../playback/types";
import type { IslandView } from "../../scene/island-view";
import { DEFAULT_CAMERA } from "./link";
import type { Selection } from "./panels/selection";

/** Connects the 3D view to playback. three.js loads with the first hour that has a recording. */
export class Island {
  /** What the view draws into. The page puts it in place. */
  readonly element = document.createElement("div");
  readonly camera = signal<CameraMode>(DEFAULT_CAMERA);
  /** Where the user has put the camera, or null while it is where its mode puts it. */
  readonly pose = signal<string | null>(null);
  /** Leaves the wheel and vertical swipes to the page. Ctrl+wheel and a pinch still zoom. */
  readonly scrollsPage = signal(false);
  /** Why nothing can be drawn. */
  readonly failure = signal<"download" | "webgl" | null>(null);
  /** Null until its code has loaded, and while released. */
  readonly view = signal<IslandView | null>(null);

  readonly #playback: Playback;
  readonly #selection: Selection;
  readonly #released = signal(false);
  readonly #View = signal<typeof IslandView | null>(null);
  /** The last framing request that was passed to a view. */
  #framed: object | null = null;
  #loaded: Promise<void> | undefined;

  constructor(playback: Playback, selection: Selection) {
    this.#playback = playback;
    this.#selection = selection;
    this.element.className = "island";
    effect(() => {
      if (playback.hour.value.manifest.world) this.#loaded ??= this.#load();
    });
    effect(() => {
      const View = this.#View.value;
      if (View && !this.#released.value) return untracked(() => this.#build(View));
    });
    this.#dropStalePoses();
  }

  /** Resolves once the current frame is on screen, or cannot be drawn. */
  async drawn(): Promise<void> {
    await this.#loaded;
    if (this.#playback.hour.peek().manifest.world) await this.view.peek()?.drawn();
  }

  /** The visible entities, read back from the scene. */
  state(): ReturnType<IslandView["state"]> {
    return this.view.peek()?.state() ?? { t: this.#playback.time.peek(), entities: [] };
  }

  /** Gives up the canvas and its WebGL context, of which a browser has only a few. */
  release(): void {
    this.#released.value = true;
  }

  /** Draws again after `release`, with the camera where it was. */
  restore(): void {
    this.#released.value = false;
  }

  async #load(): Promise<void> {
    const scene = await import("../../scene/island-view").catch(() => null);
    if (scene) this.#View.value = scene.IslandView;
    else this.failure.value = "download";
  }

  /** Returns a function that takes the view down. */
  #build(View: typeof IslandView): (() => void) | undefined {
    let view: IslandView;
    try {
      view = new View(this.element);
    } catch (error) {
      console.warn(error);
      this.failure.value = "webgl";
      return;
    }
    const stops = this.#connect(view);
    this.view.value = view;
    return () => {
      for (const stop of stops) stop();
      this.view.value = null;
      view.dispose();
    };
  }

  #connect(view: IslandView): (() => void)[] {
    const playback = this.#playback;
    view.scene.rig.onChange = (mode, pose) =>
      batch(() => {
        this.camera.value = mode;
        this.pose.value = pose;
      });
    return [
      effect(() => view.letPageScroll(this.scrollsPage.value)),
      effect(() => view.follow(playback.hour.value.manifest.world?.player ?? null)),
      effect(() => view.setCamera(this.camera.value, this.pose.value)),
      effect(() => {
        const speed = playback.playing.peek() ? playback.speed.peek() : 0;
        view.scene.chat = playback.hour.value.overview.value?.chat ?? [];
        if (playback.frames.value > 0) view.show(playback.frame, speed);
      }),
      this.#selection.framed.subscribe((next) => {
        if (next && next !== this.#framed) view.frame(next.box);
        this.#framed = next;
      }),
    ];
  }

  /** A pose belongs to one camera mode, so changing only the mode clears it. */
  #dropStalePoses(): void {
    let before = { mode: this.camera.peek(), pose: this.pose.peek() };
    effect(() => {
      const mode = this.camera.value;
      if (this.pose.value === before.pose && mode !== before.mode) this.pose.value = null;
      before = { mode, pose: this.pose.peek() };
    });
  }
}
