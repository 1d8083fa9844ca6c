import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { NotFound } from "../../api/http";
import type { Manifest } from "../../api/schema";
import { hourUrl } from "../../api/urls";
import { Playback } from "../../playback/playback";
import type { Source } from "../../playback/source";
import { Island } from "./island";
import { ANY_HOUR, type Link, linkTo, partsOf, SAME_ISLAND, VIEWING_PREFERENCES } from "./link";
import { LiveRun } from "./live-run";
import { OtherAgents } from "./other-agents";
import { isInLeadIn, outlineChosenEvent } from "./panels/events/choose-event";
import { isOwnEntry, Selection } from "./panels/selection";
import { Zoom } from "./panels/timeline/zoom";

/** Opens the hour whose replay page is at this path. */
export type HourLoader = (page: string) => Promise<Source>;

/** Where each part of a view is kept. */
type LinkSignals<T> = { [Part in keyof T]: { value: T[Part] } };

const LINK_PARTS = Object.keys(linkTo({})).filter(
  (part) => part !== "t" && part !== "live",
) as Exclude<keyof Link, "t" | "live">[];

/** The state of a replay, and navigation between its hours. It does not touch the address bar. */
export class Viewer {
  readonly playback: Playback;
  readonly island: Island;
  readonly zoom: Zoom;
  readonly otherAgents: OtherAgents;
  readonly liveRun: LiveRun;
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
  readonly #linkSignals: LinkSignals<Omit<Link, "t" | "live">>;
  readonly #panelsLoaded: Promise<void>;
  /** Counts navigations, so that a slow one cannot overwrite a later one. */
  #visits = 0;

  /** Why the open hour will not load any further. */
  readonly failure = computed(() => {
    const { connection, error, manifest } = this.playback.hour.value;
    if (connection.value !== "gone")
      return error.value && `Part of this recording could not be loaded. ${error.value}`;
    return manifest.start === undefined
      ? "This hour has been deleted, or is no longer open to you."
      : "This clip is no longer shared.";
  });

  constructor(source: Source, link: Link, load: HourLoader) {
    this.load = load;
    const t = link.live ? Infinity : (link.t ?? 0);
    // The rest of the hour comes with the panels, so that nothing competes with the first frame.
    this.playback = new Playback(source, t, (tick) => requestAnimationFrame(tick), true);
    this.island = new Island(this.playback, this.selection);
    this.zoom = new Zoom(this.playback);
    this.otherAgents = new OtherAgents(this.playback, load);
    this.#linkSignals = {
      ...this.selection,
      loop: this.playback.loop,
      speed: this.playback.speed,
      skipIdle: this.playback.skipIdle,
      zoom: this.zoom,
      camera: this.island.camera,
      pose: this.island.pose,
      together: this.otherAgents.wanted,
      framesEvent: this.#framesEvent,
    };
    this.liveRun = new LiveRun(this);
    this.selection.openOtherAgent = (page) => this.openOtherAgent(page);
    outlineChosenEvent(this.playback, this.selection);
    effect(() => this.selection.notes.startWith(this.playback.hour.value.manifest));
    this.playback.onEnded = () => void this.#playNextHour();
    effect(() => {
      if (this.playback.hour.value.outdated.value) untracked(() => void this.reload());
    });

    this.ready = this.#visit(async () => source, link).then(() => this.#drawn());
    this.presented = this.ready.then(nextAnimationFrame, nextAnimationFrame);
    this.#panelsLoaded = this.presented.then(() => this.#loadPanels());
  }

  get manifest(): Manifest {
    return this.playback.hour.value.manifest;
  }

  /** The view on screen. It changes with every frame. */
  get link(): Link {
    const parts = LINK_PARTS.map((part) => [part, this.#linkSignals[part].value]);
    const { time, following } = this.playback;
    return { t: time.value, live: following.value, ...Object.fromEntries(parts) };
  }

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
    const { source } = this.playback.hour.peek();
    return this.#visit(async () => (page === source.manifest.url ? source : this.load(page)), link);
  }

  /** Opens a link, such as a search hit's, and keeps the viewing preferences. */
  jump(page: string, link: Link): Promise<boolean> {
    this.playback.pause();
    return this.open(page, { ...link, ...partsOf(this.link, VIEWING_PREFERENCES) });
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
    const otherAgent = this.manifest.company?.find((other) => other.name === name);
    if (otherAgent) return this.openOtherAgent(otherAgent.url);
    const distance = (hour: number) => Math.abs(hour - this.manifest.hour);
    const [hour] = hours.toSorted((a, b) => distance(a) - distance(b));
    const moment = distance(hour) === 0 ? (["t", "live", "loop"] as const) : [];
    return this.open(hourUrl({ url }, hour), linkTo(partsOf(this.link, [...ANY_HOUR, ...moment])));
  }

  /** Opens another agent on the same recording. The island and the timeline stay as they are. */
  openOtherAgent(page: string): Promise<boolean> {
    return this.open(page, linkTo(partsOf(this.link, SAME_ISLAND)));
  }

  /** Removes the other agents from the transcript, and closes their entries. */
  hideOtherAgents(): void {
    const { alsoOpen, unfolded, transcriptPlace } = this.selection;
    batch(() => {
      this.otherAgents.wanted.value = false;
      for (const names of [alsoOpen, unfolded]) names.value = names.value.filter(isOwnEntry);
      if (!isOwnEntry(transcriptPlace.value ?? "")) transcriptPlace.follow();
    });
  }

  /** Loads the open hour afresh, and keeps the view. */
  reload(): Promise<boolean> {
    const page = this.manifest.url;
    return this.#visit(() => this.load(page));
  }

  /** Resolves once the scene and the panels hold that moment. */
  async seek(t: number): Promise<void> {
    if (this.opening.peek()) await this.#until(() => !this.opening.value);
    void this.playback.seek(t);
    await this.#panelsLoaded;
    await this.#until(() => this.playback.hour.value.overview.value !== null);
    await this.#drawn();
    this.playback.listTime.catchUp();
    // Preact runs the panels' effects just after the next animation frame.
    await nextAnimationFrame();
    await new Promise((resolve) => setTimeout(resolve));
  }

  async #drawn(): Promise<void> {
    await this.#until(() => !this.playback.buffering.value);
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

  /** With no link, it keeps the view as it is once the hour has loaded. */
  async #visit(load: () => Promise<Source>, wanted?: Link): Promise<boolean> {
    const visit = ++this.#visits;
    this.opening.value = true;
    this.openError.value = null;
    try {
      const source = await load();
      const link = wanted ?? this.link;
      const t = link.t ?? (await entryTime(source, link.entry));
      if (visit === this.#visits) this.#show(source, { ...link, t });
      return visit === this.#visits;
    } catch (error) {
      const retry = () => void this.#visit(load, wanted);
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
    const t = link.live ? Infinity : link.t;
    if (source === this.playback.hour.peek().source) void this.playback.seek(t);
    else void this.playback.open(source, t);
    batch(() => {
      this.playback.listTime.catchUp();
      for (const part of LINK_PARTS) Object.assign(this.#linkSignals[part], { value: link[part] });
      // Another agent's hour may be shorter, and playing such a range would end it at once.
      if (link.loop && link.loop[0] >= source.manifest.duration) this.playback.loop.value = null;
      this.selection.pinOpenEntry();
      if (link.live && source.follows) this.playback.follow();
    });
    if (link.framesEvent) this.#frameEvent(link.event).catch(() => {});
  }

  /** Turns the camera to a link's event once that has loaded, unless the user has moved on. */
  async #frameEvent(id: number | null): Promise<void> {
    const { explanation } = this.playback.hour.peek();
    await this.#until(() => explanation.value !== null);
    const event = explanation.peek()?.events.find((other) => other.id === id);
    const { playback, selection, island } = this;
    const waiting =
      event && selection.event.peek() === id && isInLeadIn(playback.time.peek(), event);
    if (waiting && island.pose.peek() === null) selection.framed.value = { box: event.box };
    this.#framesEvent.value = false;
  }

  async #playNextHour(): Promise<void> {
    if (await this.openNeighbour(1)) this.playback.play();
    else if (this.liveRun.isOffered && this.neighbour(1) === undefined) this.playback.follow();
  }

  async #loadPanels(): Promise<void> {
    this.playback.worldOnly.value = false;
    this.panels.value = await import("./panel-views").catch(() => "failed" as const);
  }
}

function nextAnimationFrame(): Promise<number> {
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
