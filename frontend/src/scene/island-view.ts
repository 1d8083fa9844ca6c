import {
  BoxGeometry,
  Color,
  HemisphereLight,
  Mesh,
  MeshLambertMaterial,
  PerspectiveCamera,
  Scene,
  SRGBColorSpace,
  WebGLRenderer,
} from "three";
import type { Frame } from "../playback/frame";
import type { CameraMode } from "./camera-mode";

export interface SceneState {
  t: number;
  entities: { id: number; position: number[]; quaternion: number[] }[];
}

/** Draws frames in a canvas that fills its container. */
export class IslandView {
  /** Called when a gesture changes the camera's mode. */
  onCameraChange: (mode: CameraMode) => void = () => {};

  readonly #renderer = new WebGLRenderer({ antialias: true });
  readonly #scene = new Scene();
  readonly #camera = new PerspectiveCamera(50, 1, 0.5, 2000);
  readonly #box = new BoxGeometry();
  readonly #meshes = new Map<number, Mesh<BoxGeometry, MeshLambertMaterial>>();
  readonly #observer: ResizeObserver;
  #t = 0;
  #drawing: Promise<void> | null = null;
  #mode: CameraMode = "follow";
  #followed: string | null = null;

  constructor(container: HTMLElement) {
    this.#renderer.domElement.style.cssText = "display:block;width:100%;height:100%";
    container.append(this.#renderer.domElement);
    this.#scene.background = new Color("#9fd3ee");
    this.#scene.add(new HemisphereLight("#ffffff", "#665544", 3));
    this.#observer = new ResizeObserver(() => {
      this.#renderer.setSize(container.clientWidth, container.clientHeight, false);
      this.#camera.aspect = container.clientWidth / container.clientHeight;
      this.#camera.updateProjectionMatrix();
      this.#invalidate();
    });
    this.#observer.observe(container);
  }

  show(frame: Frame): void {
    this.#t = frame.t;
    for (const mesh of this.#meshes.values()) mesh.visible = false;
    this.#camera.position.set(0, 70, -100);
    this.#camera.lookAt(0, 0, 0);
    for (let slot = 0; slot < frame.count; slot++) {
      const look = frame.looks[slot];
      const mesh =
        this.#meshes.get(frame.ids[slot]) ?? new Mesh(this.#box, new MeshLambertMaterial());
      this.#meshes.set(frame.ids[slot], mesh);
      this.#scene.add(mesh);
      mesh.visible = look.visible;
      mesh.material.color.setRGB(...look.color, SRGBColorSpace);
      mesh.scale.set(...look.size);
      mesh.position.fromArray(frame.positions, slot * 3);
      mesh.quaternion.fromArray(frame.quaternions, slot * 4);
      if (
        this.#mode === "follow" &&
        look.player?.id === (this.#followed ?? look.player?.id ?? "")
      ) {
        this.#camera.position.set(0, 12, -24).add(mesh.position);
        this.#camera.lookAt(mesh.position);
      }
    }
    this.#invalidate();
  }

  async drawn(): Promise<void> {
    await this.#drawing;
  }

  setCamera(mode: CameraMode): void {
    this.#mode = mode;
  }

  follow(playerId: string | null): void {
    this.#followed = playerId;
  }

  state(): SceneState {
    const entities = [...this.#meshes]
      .filter(([, mesh]) => mesh.visible)
      .map(([id, mesh]) => ({
        id,
        position: mesh.position.toArray(),
        quaternion: mesh.quaternion.toArray(),
      }));
    return { t: this.#t, entities: entities.sort((a, b) => a.id - b.id) };
  }

  dispose(): void {
    this.#observer.disconnect();
    this.#renderer.dispose();
    this.#renderer.forceContextLoss();
    this.#renderer.domElement.remove();
  }

  #invalidate(): void {
    this.#drawing ??= new Promise((resolve) =>
      requestAnimationFrame(() => {
        this.#drawing = null;
        this.#renderer.render(this.#scene, this.#camera);
        resolve();
      }),
    );
  }
}
