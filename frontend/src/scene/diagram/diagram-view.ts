import type { Frame } from "../../playback/frame";
import type { IslandView } from "../island-view";
import type { Diagram, Ghost } from "./diagram";
import { DiagramLayer } from "./diagram-layer";

/** Shows a diagram and a ghost on the page. Their flat parts have a canvas over the view's. */
export class DiagramView {
  readonly #view: IslandView;
  readonly #layer: DiagramLayer;

  /** `covers` gives the buttons that float over the view. */
  constructor(view: IslandView, frame: Frame, covers: () => Element[]) {
    const { scene } = view;
    this.#view = view;
    this.#layer = new DiagramLayer(scene, frame);
    const { canvas } = this.#layer;
    canvas.style.cssText = "position:absolute;inset:0;width:100%;height:100%;pointer-events:none";
    scene.canvas.after(canvas);
    scene.onRendered = () => {
      const whole = scene.canvas.getBoundingClientRect();
      const scale = scene.canvas.width / whole.width;
      const covered = covers().map((element) => {
        const { x, y, width, height } = element.getBoundingClientRect();
        return {
          x: (x - whole.x) * scale,
          y: (y - whole.y) * scale,
          width: width * scale,
          height: height * scale,
        };
      });
      this.#layer.paint(false, covered);
    };
  }

  show(diagram: Diagram | null, ghost: Ghost | null): void {
    this.#layer.show(diagram, ghost);
    this.#view.redraw();
  }

  dispose(): void {
    this.#view.scene.onRendered = () => {};
    this.#layer.dispose();
    this.#view.redraw();
  }
}
