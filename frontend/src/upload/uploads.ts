import { computed, type Signal, signal } from "@preact/signals";
import { ask } from "../ui/ask";
import { formatCount } from "../ui/format";
import type { Destination, ManagedRun, Progress, RunLink } from "./api";
import type { PickedFile } from "./picking";
import { Upload } from "./upload";

const NEW_RUN = { name: "", add_to: "", agent: "" };
/** The server hangs up on a larger request, and a browser then does not say why. */
const LARGEST_OFFER_MIB = 16;

const runAddress = (run: RunLink) => `/runs/${encodeURIComponent(run.name)}`;

/** The user's uploads of the last day, newest first, and what can be done to their runs. */
export class Uploads {
  readonly all = signal<Upload[]>([]);
  readonly loaded = signal(false);
  readonly listing = signal(false);
  readonly failure = signal("");
  readonly destination: Signal<Destination>;
  readonly #earlierRuns: Signal<ManagedRun[]>;

  /** The runs that can be added to, including those that have come in since the page opened. */
  readonly runs = computed(() => {
    const runs = new Map(this.#earlierRuns.value.map((run) => [run.name, run]));
    for (const { value } of this.all.value.map((upload) => upload.progress)) {
      for (const { name, title } of value.runs) {
        const brought = value.hours.filter((hour) => hour.run === name).map((hour) => hour.agent);
        const agents = [...new Set([...(runs.get(name)?.agents ?? []), ...brought])];
        runs.set(name, { name, title, agents });
      }
    }
    return [...runs.values()];
  });

  /** `chosen` names the run to add to, or is empty. */
  constructor(runs: ManagedRun[], chosen: string) {
    this.#earlierRuns = signal(runs);
    this.destination = signal({ ...NEW_RUN, add_to: chosen });
  }

  async loadEarlier(): Promise<void> {
    await this.#reporting(async () => {
      const { items } = await ask<{ items: Progress[] }>("GET", "/uploads");
      const known = new Set(this.all.value.map((upload) => upload.id));
      const earlier = items.filter(({ id }) => !known.has(id)).map((item) => new Upload(item));
      this.all.value = [...this.all.value, ...earlier];
      this.loaded.value = true;
    });
  }

  /** The server answers with an unfinished upload of the same files, if there is one. */
  async add(picking: PickedFile[] | Promise<PickedFile[]>): Promise<void> {
    const destination = this.destination.value;
    this.listing.value = true;
    await this.#reporting(async () => {
      const picked = await picking;
      const files = picked.map(({ path, file }) => ({
        path,
        size: file.size,
        modified: file.lastModified,
      }));
      const offer = { files, ...destination };
      if (new Blob([JSON.stringify(offer)]).size > LARGEST_OFFER_MIB * 2 ** 20) {
        throw new Error(
          `The list of these ${formatCount(files.length, "file")} is larger than ` +
            `${LARGEST_OFFER_MIB} MiB, the limit. Upload them as an archive, or a few folders at a time.`,
        );
      }
      const progress = await ask<Progress>("POST", "/uploads", offer);
      this.destination.value = { ...this.destination.value, name: "" };
      this.#forget(progress.id);
      this.all.value = [new Upload(progress, picked), ...this.all.value];
    });
    this.listing.value = false;
  }

  discard(upload: Upload): Promise<void> {
    return this.#reporting(async () => {
      await upload.discard();
      this.#forget(upload.id);
    });
  }

  renameRun(run: RunLink, title: string): Promise<void> {
    return this.#reporting(async () => {
      const saved = await ask<{ title: string }>("PATCH", runAddress(run), { title });
      for (const { progress } of this.all.value) {
        const runs = progress.value.runs.map((other) =>
          other.name === run.name ? { ...other, title: saved.title } : other,
        );
        progress.value = { ...progress.value, runs };
      }
    });
  }

  /** Uploads that have brought nothing else go with it. */
  deleteRun(run: RunLink): Promise<void> {
    return this.#reporting(async () => {
      const emptied = this.all.value.filter(({ progress: { value } }) => {
        return value.hours.length > 0 && value.hours.every((hour) => hour.run === run.name);
      });
      for (const upload of emptied) await this.discard(upload);
      await ask("DELETE", runAddress(run));
      this.#earlierRuns.value = this.#earlierRuns.value.filter(({ name }) => name !== run.name);
      if (this.destination.value.add_to === run.name) this.destination.value = NEW_RUN;
      for (const { progress } of this.all.value) {
        const hours = progress.value.hours.filter((hour) => hour.run !== run.name);
        const runs = progress.value.runs.filter(({ name }) => name !== run.name);
        progress.value = { ...progress.value, hours, runs };
      }
    });
  }

  #forget(id: string): void {
    this.all.value.find((upload) => upload.id === id)?.stop();
    this.all.value = this.all.value.filter((upload) => upload.id !== id);
  }

  async #reporting(action: () => Promise<void>): Promise<void> {
    this.failure.value = "";
    try {
      await action();
    } catch (error) {
      this.failure.value = (error as Error).message;
    }
  }
}
