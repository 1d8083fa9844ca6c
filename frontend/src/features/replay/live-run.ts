import { computed, effect, type ReadonlySignal, signal, untracked } from "@preact/signals";
import type { Manifest } from "../../api/schema";
import { hourUrl } from "../../api/urls";
import type { Playback } from "../../playback/playback";
import type { Source } from "../../playback/source";
import { ANY_HOUR, type Link, linkTo, partsOf } from "./link";
import type { Selection } from "./panels/selection";

const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 10_000;

/** The part of `Viewer` that this needs. */
interface HourNavigator {
  readonly playback: Playback;
  readonly selection: Selection;
  readonly manifest: Manifest;
  readonly link: Link;
  readonly opening: ReadonlySignal<boolean>;
  readonly openError: ReadonlySignal<unknown>;
  load(page: string): Promise<Source>;
  open(page: string, link: Link): Promise<boolean>;
  reload(): Promise<boolean>;
}

/** Takes a viewer who is at the live edge on into the agent's next hour. */
export class LiveRun {
  /** The open agent has been live on this page, so there may be more to come. */
  readonly #wasLive = signal(false);

  constructor(readonly viewer: HourNavigator) {
    const { playback, selection } = viewer;
    const agent = computed(() => viewer.manifest.agent.url);
    effect(() => {
      void agent.value;
      this.#wasLive.value = false;
    });
    effect(() => {
      const { live, manifest, source } = playback.hour.value;
      const isLive = live.value !== null || manifest.live_hour !== undefined;
      if (source.follows && (isLive || playback.following.value)) this.#wasLive.value = true;
    });

    const waits = computed(() => {
      const { live, source } = playback.hour.value;
      // A note that is being written belongs to the open hour.
      const isBusy = viewer.opening.value || selection.notes.dialog.value !== null;
      return source.follows && playback.following.value && !live.value?.followed && !isBusy;
    });
    effect(() => (waits.value ? untracked(() => this.#lookForMore()) : undefined));
  }

  /** Whether the page offers a way to the live edge. */
  get isOffered(): boolean {
    return this.#wasLive.value;
  }

  /** Asks until there is a later hour, or this one is live again. Returns a function that stops. */
  #lookForMore(): () => void {
    let stopped = false;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const ask = async (wait: number) => {
      // A failure is most likely a restart of the server, which the socket reports.
      const source = await this.viewer.load(this.viewer.manifest.url).catch(() => null);
      if (stopped) return;
      if (source) this.#goOn(source.manifest);
      if (!stopped) timer = setTimeout(() => ask(Math.min(wait * 1.2, LONGEST_WAIT_MS)), wait);
    };
    // After an hour that failed to open, asking at once would never rest.
    timer = setTimeout(() => ask(FIRST_WAIT_MS), this.viewer.openError.value ? LONGEST_WAIT_MS : 0);
    return () => {
      stopped = true;
      clearTimeout(timer);
    };
  }

  #goOn({ agent, agents, hour, live_hour, revision }: Manifest): void {
    const { viewer } = this;
    const latest = live_hour ?? agents.find(({ url }) => url === agent.url)?.hours.at(-1) ?? hour;
    if (latest !== hour) {
      const link = linkTo({ ...partsOf(viewer.link, ANY_HOUR), live: true });
      void viewer.open(hourUrl(agent, latest), link);
    } else if (revision !== viewer.manifest.revision) void viewer.reload();
  }
}
