import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { leadsInto, markChosenEvent } from "../panels/events/choosing";
import { Selection } from "../panels/selection";
import { Zoom } from "../panels/timeline/zoom";
import { Player } from "../playback/player";
import type { Source } from "../playback/source";
import type { Manifest } from "../playback/types";
import { Company } from "./company";
import { Island } from "./island";
import type { Link } from "./link";

/** Opens the hour whose replay page is at this path. */
export type HourLoader = (page: string) => Promise<Source>;

/** All that a page shows of a run, and the moves between its hours. It knows no address bar. */
export class Viewer {
  readonly player: Player;
  readonly island: Island;
  readonly zoom: Zoom;
  readonly company: Company;
  readonly load: HourLoader;
  readonly selection = new Selection();
  /** A link is being followed, so what is on screen is about to change. */
  readonly opening = signal(false);
  /** Why the hour last asked for did not open. */
  readonly openError = signal<{ message: string; retry(): void } | null>(null);
  /** The side panels, whose code loads after the first frame. */
  readonly panels = signal<typeof import("./panel-views") | "loading" | "failed">("loading");
  /** Resolves once the first frame is drawn. */
  readonly ready: Promise<void>;
  /** Resolves once the browser has shown that frame, or none will come. Other work waits for it. */
  readonly presented: Promise<unknown>;

  readonly #panelsLoaded: Promise<void>;
  /** Counts the links followed, so that a slow one yields to a later one. */
  #visits = 0;

  /** Why the open hour will not load any further. */
  readonly failure = computed(() => {
    const { connection, error, manifest } = this.player.hour.value;
    if (connection.value !== "gone") return error.value;
    return manifest.start === undefined
      ? "This hour has been deleted, or is no longer open to you."
      : "This clip is no longer shared.";
  });

  constructor(source: Source, link: Link, load: HourLoader) {
    this.load = load;
    this.player = new Player(source, link.t ?? 0, (tick) => requestAnimationFrame(tick));
    this.player.frugal.value = true; // Nothing should compete with the first frame.
    this.island = new Island(this.player, this.selection);
    this.zoom = new Zoom(this.player);
    this.company = new Company(this.player, load);
    this.selection.openCompanion = (page) => this.openCompanion(page);
    markChosenEvent(this.player, this.selection);
    this.player.onEnded = () => void this.#runOn();
    effect(() => {
      if (this.player.hour.value.outdated.value) untracked(() => void this.reload());
    });

    this.ready = this.#visit(async () => source, link).then(() => this.#drawn());
    this.presented = this.ready.then(nextPicture, nextPicture);
    this.#panelsLoaded = this.presented.then(() => this.#loadPanels());
  }

  get manifest(): Manifest {
    return this.player.hour.value.manifest;
  }

  /** The view on screen. It changes with every picture. */
  get link(): Link {
    const { panel, entry, event, file, line } = this.selection;
    return {
      t: this.player.time.value,
      loop: this.player.loop.value,
      camera: this.island.camera.value,
      pose: this.island.pose.value,
      panel: panel.value,
      entry: entry.value,
      event: event.value,
      file: file.value,
      line: line.value,
      together: this.company.wanted.value,
    };
  }

  /** The agent's hours, in order. */
  get hours(): number[] {
    const { agents, agent, hour } = this.manifest;
    return agents.find(({ url }) => url === agent.url)?.hours ?? [hour];
  }

  /** The number of the hour before or after this one, if the agent has one. */
  neighbour(direction: -1 | 1): number | undefined {
    return this.hours[this.hours.indexOf(this.manifest.hour) + direction];
  }

  /** Shows a view of the hour at `page`. Resolves to whether it did. */
  open(page: string, link: Link): Promise<boolean> {
    const { source } = this.player.hour.peek();
    return this.#visit(async () => (page === source.manifest.url ? source : this.load(page)), link);
  }

  /** Opens one of this agent's hours at its start, with the same camera, panel and file. */
  openHour(hour: number): Promise<boolean> {
    const link = { ...this.link, t: 0, loop: null, entry: null, event: null, line: null };
    return this.open(`${this.manifest.agent.url}/${hour}`, link);
  }

  async openNeighbour(direction: -1 | 1): Promise<boolean> {
    const hour = this.neighbour(direction);
    return hour !== undefined && this.openHour(hour);
  }

  /** Opens another agent at the same hour and moment, or else at the start of its nearest hour. */
  openAgent({ name, url, hours }: Manifest["agents"][number]): Promise<boolean> {
    const companion = this.manifest.company?.find((other) => other.name === name);
    if (companion) return this.openCompanion(companion.url);
    const distance = (hour: number) => Math.abs(hour - this.manifest.hour);
    const [hour] = hours.toSorted((a, b) => distance(a) - distance(b));
    const moment = distance(hour) === 0 ? {} : { t: 0, loop: null };
    return this.open(`${url}/${hour}`, {
      ...this.link,
      ...moment,
      entry: null,
      event: null,
      file: null,
    });
  }

  /** Opens another agent on the same recording. The island and the timeline stay as they are. */
  async openCompanion(page: string): Promise<boolean> {
    const { view } = this.zoom;
    const opened = await this.open(page, { ...this.link, entry: null, file: null, line: null });
    if (opened) this.zoom.show(view);
    return opened;
  }

  /** Loads the open hour afresh, and keeps the view. */
  reload(): Promise<boolean> {
    const page = this.manifest.url;
    return this.#visit(() => this.load(page), this.link);
  }

  /** Resolves once the scene and the panels hold that moment. */
  async seek(t: number): Promise<void> {
    if (this.opening.peek()) await this.#until(() => !this.opening.value);
    void this.player.seek(t);
    await this.#panelsLoaded;
    await this.#until(() => this.player.hour.value.overview.value !== null);
    await this.#drawn();
    this.player.listTime.catchUp();
    // Preact runs the panels' effects just after the next picture.
    await nextPicture();
    await new Promise((resolve) => setTimeout(resolve));
  }

  async #drawn(): Promise<void> {
    await this.#until(() => !this.player.buffering.value);
    await this.island.drawn();
  }

  /** Waits for a condition on signals, and rejects if the hour fails first. */
  async #until(condition: () => boolean): Promise<void> {
    let stop = () => {};
    await new Promise<void>((resolve, reject) => {
      stop = effect(() => {
        if (condition()) resolve();
        else if (this.failure.value) reject(new Error(this.failure.value));
      });
    }).finally(() => stop());
  }

  async #visit(load: () => Promise<Source>, link: Link): Promise<boolean> {
    const visit = ++this.#visits;
    this.opening.value = true;
    this.openError.value = null;
    try {
      const source = await load();
      const t = link.t ?? (await entryTime(source, link.entry));
      if (visit === this.#visits) this.#show(source, { ...link, t });
      return visit === this.#visits;
    } catch (error) {
      const retry = () => void this.#visit(load, link);
      if (visit === this.#visits)
        this.openError.value = { message: (error as Error).message, retry };
      return false;
    } finally {
      if (visit === this.#visits) this.opening.value = false;
    }
  }

  #show(source: Source, link: Link & { t: number }): void {
    batch(() => {
      if (source === this.player.hour.peek().source) void this.player.seek(link.t);
      else void this.player.open(source, link.t);
      this.player.listTime.catchUp();
      this.player.loop.value = link.loop;
      this.island.camera.value = link.camera;
      this.island.pose.value = link.pose;
      this.selection.panel.value = link.panel;
      this.selection.entry.value = link.entry;
      this.selection.file.value = link.file;
      this.selection.line.value = link.line;
      this.selection.event.value = link.event;
      this.selection.highlight.value = null;
      this.company.wanted.value = link.together;
    });
    if (link.event !== null && link.pose === null) this.#frameEvent(link.event).catch(() => {});
  }

  /** Turns the camera to a link's event once that has loaded, unless the viewer has moved on. */
  async #frameEvent(id: number): Promise<void> {
    const { explanation } = this.player.hour.peek();
    await this.#until(() => explanation.value !== null);
    const event = explanation.peek()?.events.find((other) => other.id === id);
    const { player, selection, island } = this;
    const waiting = event && selection.event.peek() === id && leadsInto(player.time.peek(), event);
    if (waiting && island.pose.peek() === null) selection.framed.value = { box: event.box };
  }

  async #runOn(): Promise<void> {
    if (await this.openNeighbour(1)) this.player.play();
  }

  async #loadPanels(): Promise<void> {
    this.player.frugal.value = false;
    this.panels.value = await import("./panel-views").catch(() => "failed" as const);
  }
}

function nextPicture(): Promise<number> {
  return new Promise(requestAnimationFrame);
}

/** When an entry was written. A link to one that the hour lacks opens at the start. */
async function entryTime(source: Source, id: number | null): Promise<number> {
  if (id === null || id >= (source.manifest.transcript?.entries ?? 0)) return 0;
  return (await source.entry(id)).t;
}
