import { effect, signal } from "@preact/signals";
import type { Player } from "../playback/player";
import type { CameraMode } from "../scene/camera-mode";
import type { IslandView } from "../scene/island-view";
import { DEFAULT_CAMERA } from "./link";

/** Joins the 3D view to a player. three.js loads with the first hour that has a recording. */
export class Island {
  /** What the view draws into. The page puts it in place. */
  readonly element = document.createElement("div");
  readonly camera = signal<CameraMode>(DEFAULT_CAMERA);
  /** Where the viewer has put the camera, or null while it is where its mode puts it. */
  readonly pose = signal<string | null>(null);
  /** Why nothing can be drawn. */
  readonly failure = signal<"download" | "webgl" | null>(null);

  readonly #player: Player;
  #view: IslandView | undefined;
  #built: Promise<void> | undefined;

  constructor(player: Player) {
    this.#player = player;
    this.element.className = "island";
    effect(() => {
      if (player.hour.value.manifest.world) this.#built ??= this.#build();
    });
  }

  /** Resolves once the player's frame is on screen, or is known never to be. */
  async drawn(): Promise<void> {
    await this.#built;
    if (this.#player.hour.peek().manifest.world) await this.#view?.drawn();
  }

  /** The visible entities, read back from the scene. */
  state(): ReturnType<IslandView["state"]> {
    return this.#view?.state() ?? { t: this.#player.time.peek(), entities: [] };
  }

  async #build(): Promise<void> {
    const scene = await import("../scene/island-view").catch(() => null);
    try {
      if (scene) this.#view = new scene.IslandView(this.element);
    } catch (error) {
      console.warn(error);
    }
    if (this.#view) this.#connect(this.#view);
    else this.failure.value = scene ? "webgl" : "download";
  }

  #connect(view: IslandView): void {
    const player = this.#player;
    view.onCameraChange = (mode) => {
      this.camera.value = mode;
    };
    effect(() => view.follow(player.hour.value.manifest.world?.player ?? null));
    effect(() => view.setCamera(this.camera.value));
    effect(() => {
      const speed = player.playing.peek() ? player.speed.peek() : 0;
      if (player.frames.value > 0) view.show(player.frame, speed);
    });
  }
}
