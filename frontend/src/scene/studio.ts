import type { Box } from "../playback/explanation";
import type { Frame } from "../playback/frame";
import type { ChatMessage } from "../playback/types";
import type { CameraMode } from "./camera-mode";
import { Diorama } from "./diorama";
import type { Angle } from "./framing";

/** In a picture of this many pixels, labels are as large as they are on a page. */
const PLAIN_AREA = 800 * 450;

/** Draws pictures off the page, at an exact size. The same calls give the same pictures. */
export class Studio {
  readonly #diorama: Diorama;
  /** Holds a picture only until the browser next paints, so copy or encode it at once. */
  readonly canvas: HTMLCanvasElement;
  #subject: { box: Box; view: Angle } | null = null;

  /** Throws if the browser has no WebGL. */
  constructor(width: number, height: number) {
    this.#diorama = new Diorama({
      width,
      height,
      density: Math.sqrt((width * height) / PLAIN_AREA),
    });
    this.canvas = this.#diorama.canvas;
  }

  setCamera(mode: CameraMode, pose: string | null): void {
    this.#subject = null;
    this.#diorama.rig.set(mode, pose);
  }

  follow(playerId: string | null): void {
    this.#diorama.follow(playerId);
  }

  setChat(messages: readonly ChatMessage[]): void {
    this.#diorama.chat = messages;
  }

  /** Makes the pictures portraits of a box, with no labels, until `setCamera`. */
  frame(box: Box, view: Angle): void {
    this.#subject = { box, view };
  }

  /** For a video, give frames in order and its `speed`, and the follow camera glides. */
  draw(frame: Frame, speed = 0): void {
    const diorama = this.#diorama;
    const subject = this.#subject;
    diorama.show(frame, speed);
    diorama.labels.visible = !subject;
    const { rig, entities } = diorama;
    if (subject) rig.portray(subject.box, subject.view, (line) => entities.sceneryAlong(line));
    rig.update(0);
    diorama.render();
  }

  dispose(): void {
    this.#diorama.dispose();
  }
}
