import { Frame } from "../../playback/frame";
import type { Vec3 } from "../../playback/types";
import { Entities } from "../entities";
import type { Placed } from "../label-layout";
import { styleOf } from "../style";
import type { WorldScene } from "../world-scene";
import type { Diagram, Ghost } from "./diagram";
import { Drawing } from "./drawing";
import { Pen } from "./pen";
import { Projection } from "./projection";

const OPACITY = { starts: 0.3, ghost: 0.45 };
/** The camera is fitted to about so many points of each path. */
const FRAMED_POINTS = 24;
const NOTHING = new Frame();

/** Adds a diagram and a ghost to a scene that shows `frame`. */
export class DiagramLayer {
  /** Holds the flat parts, and goes over the scene's own canvas. */
  readonly canvas = document.createElement("canvas");
  readonly #scene: WorldScene;
  readonly #frame: Frame;
  readonly #starts: Entities;
  readonly #ghostWorld: Entities;
  #diagram: Diagram | null = null;
  #ghost: Ghost | null = null;

  constructor(scene: WorldScene, frame: Frame) {
    this.#scene = scene;
    this.#frame = frame;
    this.#starts = new Entities(scene.materials);
    this.#ghostWorld = new Entities(scene.materials);
    scene.add(this.#starts, this.#ghostWorld);
  }

  /** Call it before each picture of another moment. */
  show(diagram: Diagram | null, ghost: Ghost | null): void {
    if (diagram !== this.#diagram) this.#scene.rig.keepFramed(diagram ? pointsOf(diagram) : []);
    this.#diagram = diagram;
    this.#ghost = ghost;

    const begun = diagram?.shows.starts && this.#frame.t >= diagram.span[0];
    const before = begun ? diagram.before : NOTHING;
    const moved = new Set(diagram?.journeys.map(({ entity }) => entity));
    this.#starts.showFaintly(before, OPACITY.starts, (slot) => moved.has(before.ids[slot]));

    const other = ghost?.frame ?? NOTHING;
    this.#ghostWorld.showFaintly(other, OPACITY.ghost, (slot) => {
      const look = other.looks[slot];
      if (look.player) return look.player.id === (ghost?.player ?? look.player.id);
      return !styleOf(look).scenery;
    });
  }

  /** Paints `canvas` for the scene's last picture. Labels keep off `covered`, in the same pixels. */
  paint(keyOnTop: boolean, covered: readonly Placed[] = []): void {
    const { density, labels, canvas } = this.#scene;
    const tags = [...labels.placed, ...covered].map(({ x, y, width, height }) => ({
      x: x / density,
      y: y / density,
      width: width / density,
      height: height / density,
    }));
    // Setting the size also clears it.
    Object.assign(this.canvas, { width: canvas.width, height: canvas.height });
    const context = this.canvas.getContext("2d") as CanvasRenderingContext2D;
    context.scale(density, density);
    const drawing = new Drawing(new Pen(context), new Projection(this.#scene), this.#frame, tags);
    for (const { position, top } of this.#ghostWorld.bodies) {
      drawing.label(this.#ghost?.label ?? "", [position.x, top, position.z]);
    }
    if (this.#diagram) drawing.diagram(this.#diagram, keyOnTop);
    drawing.finish();
  }

  get isEmpty(): boolean {
    return !this.#diagram && !this.#ghost;
  }

  dispose(): void {
    this.canvas.remove();
    this.#scene.rig.keepFramed([]);
    for (const entities of [this.#starts, this.#ghostWorld]) entities.removeFromParent();
  }
}

/** What must be in the picture: each path, with room for the thing itself at both ends. */
function pointsOf({ journeys }: Diagram): Vec3[] {
  return journeys.flatMap(({ path, look }) => {
    const every = Math.ceil(path.length / FRAMED_POINTS);
    const reach = Math.max(...look.size) / 2;
    // An agent also has a name tag over its head.
    const above = look.player ? look.size[1] : 0;
    const ends = [path[0], path[path.length - 1]].flatMap(({ position: [x, y, z] }) =>
      [-reach, reach].map((offset): Vec3 => [x + offset, offset > 0 ? y + above : y, z + offset]),
    );
    return [...ends, ...path.flatMap(({ position }, index) => (index % every ? [] : [position]))];
  });
}
