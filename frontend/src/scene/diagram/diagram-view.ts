import type { Frame } from "../../playback/frame";
import type { IslandView } from "../island-view";
import type { Diagram, Ghost } from "./diagram";
import { DiagramLayer } from "./diagram-layer";

/** Shows a diagram and a ghost on the page. Their flat parts have a canvas over the view's. */
export class DiagramView {
  readonly #view: IslandView;
  readonly #layer: DiagramLayer;
  readonly #canvas = document.createElement("canvas");

  constructor(view: IslandView, frame: Frame) {
    const { scene } = view;
    const canvas = this.#canvas;
    this.#view = view;
    this.#layer = new DiagramLayer(scene, frame);
    canvas.style.cssText = "position:absolute;inset:0;width:100%;height:100%;pointer-events:none";
    scene.canvas.after(canvas);
    scene.onRendered = () => {
      // Setting the size also clears it.
      Object.assign(canvas, { width: scene.canvas.width, height: scene.canvas.height });
      this.#layer.paint(canvas.getContext("2d") as CanvasRenderingContext2D);
    };
  }

  show(diagram: Diagram | null, ghost: Ghost | null): void {
    this.#layer.show(diagram, ghost);
    this.#view.redraw();
  }

  dispose(): void {
    this.#view.scene.onRendered = () => {};
    this.#layer.dispose();
    this.#canvas.remove();
    this.#view.redraw();
  }
}
