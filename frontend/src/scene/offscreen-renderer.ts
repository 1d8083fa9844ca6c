import type { ChatItem } from "../api/schema";
import type { Frame } from "../playback/frame";
import type { Box, CameraMode } from "../playback/types";
import type { Angle } from "./framing";
import { WorldScene } from "./world-scene";

/** In a picture of this many pixels, labels are as large as they are on a page. */
const PLAIN_AREA = 800 * 450;

/** Draws pictures off the page, at an exact size. The same calls give the same pictures. */
export class OffscreenRenderer {
  readonly #scene: WorldScene;
  /** Holds a picture only until the browser next paints, so copy or encode it at once. */
  readonly canvas: HTMLCanvasElement;
  #subject: { box: Box; view: Angle } | null = null;

  /** Throws if the browser has no WebGL. */
  constructor(width: number, height: number) {
    this.#scene = new WorldScene({
      width,
      height,
      density: Math.sqrt((width * height) / PLAIN_AREA),
    });
    this.canvas = this.#scene.canvas;
  }

  setCamera(mode: CameraMode, pose: string | null): void {
    this.#subject = null;
    this.#scene.rig.set(mode, pose);
  }

  follow(playerId: string | null): void {
    this.#scene.follow(playerId);
  }

  setChat(messages: readonly ChatItem[]): void {
    this.#scene.chat = messages;
  }

  /** Frames a box, with no labels, until `setCamera` is called. */
  frame(box: Box, view: Angle): void {
    this.#subject = { box, view };
  }

  /** For a video, give frames in order and its `speed`, and the follow camera glides. */
  draw(frame: Frame, speed = 0): void {
    const scene = this.#scene;
    const subject = this.#subject;
    scene.show(frame, speed);
    scene.labels.visible = !subject;
    const { rig, entities } = scene;
    if (subject) rig.cutTo(subject.box, subject.view, (line) => entities.sceneryAlong(line));
    rig.update(0);
    scene.render();
  }

  dispose(): void {
    this.#scene.dispose();
  }
}
