import type { ChatItem } from "../api/schema";
import type { Frame } from "../playback/frame";
import type { Box, CameraMode } from "../playback/types";
import type { Annotation } from "./annotations";
import type { Diagram, Ghost } from "./diagram/diagram";
import { DiagramLayer } from "./diagram/diagram-layer";
import type { Angle } from "./framing";
import { Overlay } from "./overlay";
import { WorldScene } from "./world-scene";

/** In a picture of this many pixels, labels are as large as they are on a page. */
const PLAIN_AREA = 800 * 450;

/** What is drawn over the world at one moment. */
export interface Marks {
  annotations: readonly Annotation[];
  diagram: Diagram | null;
  ghost: Ghost | null;
}

/** Draws pictures off the page, at an exact size. The same calls give the same pictures. */
export class OffscreenRenderer {
  readonly #scene: WorldScene;
  /** Holds a picture only until the browser next paints, so copy or encode it at once. */
  readonly canvas: HTMLCanvasElement;
  #subject: { box: Box; view: Angle } | null = null;
  #marks: { overlay: Overlay; layer: DiagramLayer } | null = null;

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

  /** Marks the next picture, which must be of `frame`. Every call must give the same frame. */
  mark(frame: Frame, { annotations, diagram, ghost }: Marks): void {
    const scene = this.#scene;
    this.#marks ??= { overlay: new Overlay(scene, frame), layer: new DiagramLayer(scene, frame) };
    this.#marks.overlay.annotations = annotations;
    this.#marks.layer.show(diagram, ghost);
  }

  /** Copies the last picture to a canvas of its size, and adds the flat parts of its marks. */
  copyTo(context: CanvasRenderingContext2D, keyOnTop: boolean): void {
    const { width, height } = context.canvas;
    context.drawImage(this.canvas, 0, 0, width, height);
    const layer = this.#marks?.layer;
    if (!layer || layer.isEmpty) return;
    layer.paint(keyOnTop);
    context.drawImage(layer.canvas, 0, 0, width, height);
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
