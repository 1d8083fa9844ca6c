/** The element for one clip, as `sharing/_clip_slot.html` writes it. */
export class ClipSlot {
  readonly page: string;
  readonly title: string;
  /** A replay page's query string. */
  readonly view: string;
  readonly hasWorkspace: boolean;
  readonly fullReplay: string;
  /** The address of an exported run's overview. */
  readonly overview: string | undefined;
  /** Whether it is part of a gallery, where it can be closed again. */
  readonly isTile: boolean;
  /** Whether it shows one instant, and so opens paused. */
  readonly isStill: boolean;
  /** Null for an exported hour or run, which opens at once. */
  readonly poster: HTMLButtonElement | null;
  readonly mount: HTMLElement;

  constructor(readonly element: HTMLElement) {
    const { page = "", title = "", view = "", workspace, fullReplay = "" } = element.dataset;
    this.page = page;
    this.title = title;
    this.view = view;
    this.hasWorkspace = workspace !== undefined;
    this.fullReplay = fullReplay;
    this.overview = element.dataset.overview;
    this.isTile = element.closest(".tiles") !== null;
    this.isStill = element.dataset.still !== undefined;
    this.poster = element.querySelector(".poster");
    this.mount = element.querySelector(".clip-slot-content") as HTMLElement;
  }

  set state(state: "closed" | "loading" | "open") {
    this.element.dataset.state = state;
    this.element.querySelector(".clip-slot-error")?.remove();
  }

  /** Goes back to the poster, which tries again when clicked. */
  fail(message: string): void {
    this.state = "closed";
    const notice = document.createElement("p");
    Object.assign(notice, { className: "clip-slot-error", role: "alert", textContent: message });
    this.element.append(notice);
  }
}
