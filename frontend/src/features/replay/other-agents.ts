import { effect, signal } from "@preact/signals";
import { Hour } from "../../playback/hour";
import type { Playback } from "../../playback/playback";
import type { Source } from "../../playback/source";
import { playerColor } from "../../scene/player-color";

/** The other agents on the open hour's recording. Their hours load only while they are wanted. */
export class OtherAgents {
  /** Whether every agent's transcript is shown. */
  readonly wanted = signal(false);
  readonly #hours = signal<readonly Hour[] | undefined>(undefined);
  readonly #error = signal<string | null>(null);
  readonly #reloads = signal(0);

  constructor(playback: Playback, load: (page: string) => Promise<Source>) {
    effect(() => {
      const { company = [], url } = playback.hour.value.manifest;
      // Colours depend on the order of the requests. This order matches the run's chart.
      for (const agent of company) playerColor(agent.player ?? agent.name);
      const others = company.filter((agent) => agent.url !== url);
      void this.#reloads.value;
      return this.wanted.value ? this.#open(others.map((agent) => load(agent.url))) : undefined;
    });
    effect(() => {
      // The hours on a live recording end one after another.
      const isOutdated = this.hours?.some(({ outdated }) => outdated.value);
      if (isOutdated) this.#reloads.value = this.#reloads.peek() + 1;
    });
  }

  /** Undefined unless they are wanted and have opened. */
  get hours(): readonly Hour[] | undefined {
    return this.#hours.value;
  }

  /** Why another agent's transcript did not load. */
  get error(): string | null {
    return this.#error.value ?? this.hours?.map(({ error }) => error.value).find(Boolean) ?? null;
  }

  #open(loading: Promise<Source>[]): () => void {
    let closed = false;
    Promise.all(loading).then(
      (sources) => {
        if (closed) return;
        const hours = sources.map((source) => new Hour(source));
        // Requesting one moment makes an hour load the rest of its transcript.
        for (const hour of hours) hour.request(0, 0);
        this.#hours.value = hours;
      },
      ({ message }: Error) => {
        if (!closed) this.#error.value = message;
      },
    );
    return () => {
      closed = true;
      for (const hour of this.#hours.peek() ?? []) hour.close();
      this.#hours.value = undefined;
      this.#error.value = null;
    };
  }
}
