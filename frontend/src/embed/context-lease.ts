/** A browser has about sixteen WebGL contexts for a whole page, and a post may hold more embeds. */
export class ContextLease {
  #wanted = true;
  #state: "held" | "releasing" | "lost" | "restoring" = "held";

  /** Undefined if nothing in `container` draws with WebGL. */
  static of(container: Element, onEviction: () => void): ContextLease | undefined {
    const canvas = container.querySelector("canvas");
    const control = canvas?.getContext("webgl2")?.getExtension("WEBGL_lose_context");
    return canvas && control ? new ContextLease(canvas, control, onEviction) : undefined;
  }

  private constructor(
    canvas: HTMLCanvasElement,
    private readonly control: WEBGL_lose_context,
    onEviction: () => void,
  ) {
    canvas.addEventListener("webglcontextlost", () => {
      const evicted = this.#state !== "releasing";
      // It cannot be restored until this event is over.
      setTimeout(() => {
        this.#state = "lost";
        if (!evicted) return this.#settle();
        this.#wanted = false;
        onEviction();
      });
    });
    canvas.addEventListener("webglcontextrestored", () => {
      this.#state = "held";
      this.#settle();
    });
  }

  take(): void {
    this.#wanted = true;
    this.#settle();
  }

  release(): void {
    this.#wanted = false;
    this.#settle();
  }

  #settle(): void {
    if (this.#wanted && this.#state === "lost") {
      this.#state = "restoring";
      this.control.restoreContext();
    } else if (!this.#wanted && this.#state === "held") {
      this.#state = "releasing";
      this.control.loseContext();
    }
  }
}
