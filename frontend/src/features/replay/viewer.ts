import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { NotFound } from "../../api/http";
import type { Manifest } from "../../api/schema";
import { hourUrl } from "../../api/urls";
import { Player } from "../../playback/player";
import type { Source } from "../../playback/source";
import { Company } from "./company";
import { Island } from "./island";
import { ANY_HOUR, type Link, linkTo, partsOf, SAME_ISLAND, WATCHING } from "./link";
import { leadsInto, markChosenEvent } from "./panels/events/choosing";
import { isOwnEntry, Selection } from "./panels/selection";
import { Zoom } from "./panels/timeline/zoom";

/** Opens the hour whose replay page is at this path. */
export type HourLoader = (page: string) => Promise<Source>;

/** Where each part of a view is kept. */
type Holders<T> = { [Part in keyof T]: { value: T[Part] } };

const HELD_PARTS = Object.keys(linkTo({})).filter((part) => part !== "t") as Exclude<
  keyof Link,
  "t"
>[];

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

  readonly #framesEvent = signal(false);
  readonly #holders: Holders<Omit<Link, "t">>;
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
    this.#holders = {
      ...this.selection,
      loop: this.player.loop,
      speed: this.player.speed,
      skipIdle: this.player.skipIdle,
      zoom: this.zoom,
      camera: this.island.camera,
      pose: this.island.pose,
      together: this.company.wanted,
      framesEvent: this.#framesEvent,
    };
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
    const parts = HELD_PARTS.map((part) => [part, this.#holders[part].value]);
    return { t: this.player.time.value, ...Object.fromEntries(parts) };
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

  /** Follows a link from elsewhere, such as a search hit's, and keeps the way of watching. */
  jump(page: string, link: Link): Promise<boolean> {
    this.player.pause();
    return this.open(page, { ...link, ...partsOf(this.link, WATCHING) });
  }

  /** Opens one of this agent's hours at its start, with the same camera, panel and file. */
  openHour(hour: number): Promise<boolean> {
    return this.open(hourUrl(this.manifest.agent, hour), linkTo(partsOf(this.link, ANY_HOUR)));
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
    const moment = distance(hour) === 0 ? (["t", "loop"] as const) : [];
    return this.open(hourUrl({ url }, hour), linkTo(partsOf(this.link, [...ANY_HOUR, ...moment])));
  }

  /** Opens another agent on the same recording. The island and the timeline stay as they are. */
  openCompanion(page: string): Promise<boolean> {
    return this.open(page, linkTo(partsOf(this.link, SAME_ISLAND)));
  }

  /** Takes the other agents out of the transcript, with whatever of theirs was open. */
  showAlone(): void {
    const { alsoOpen, unfolded, transcriptPlace } = this.selection;
    batch(() => {
      this.company.wanted.value = false;
      for (const names of [alsoOpen, unfolded]) names.value = names.value.filter(isOwnEntry);
      if (!isOwnEntry(transcriptPlace.value ?? "")) transcriptPlace.follow();
    });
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
    this.selection.highlight.value = null;
    // The playhead goes first, since moving it may move the timeline and drop the range.
    if (source === this.player.hour.peek().source) void this.player.seek(link.t);
    else void this.player.open(source, link.t);
    batch(() => {
      this.player.listTime.catchUp();
      for (const part of HELD_PARTS) Object.assign(this.#holders[part], { value: link[part] });
      // Another agent's hour may be shorter, and playing such a range would end it at once.
      if (link.loop && link.loop[0] >= source.manifest.duration) this.player.loop.value = null;
      this.selection.holdAtOpenEntry();
    });
    if (link.framesEvent) this.#frameEvent(link.event).catch(() => {});
  }

  /** Turns the camera to a link's event once that has loaded, unless the viewer has moved on. */
  async #frameEvent(id: number | null): Promise<void> {
    const { explanation } = this.player.hour.peek();
    await this.#until(() => explanation.value !== null);
    const event = explanation.peek()?.events.find((other) => other.id === id);
    const { player, selection, island } = this;
    const waiting = event && selection.event.peek() === id && leadsInto(player.time.peek(), event);
    if (waiting && island.pose.peek() === null) selection.framed.value = { box: event.box };
    this.#framesEvent.value = false;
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
  try {
    return id === null ? 0 : (await source.entry(id)).t;
  } catch (error) {
    if (error instanceof NotFound) return 0;
    throw error;
  }
}
