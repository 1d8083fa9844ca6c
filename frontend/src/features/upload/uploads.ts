import { computed, type Signal, signal } from "@preact/signals";
import { api } from "../../api/client";
import { MAX_REQUEST_BYTES } from "../../api/constants";
import type { ManagedRun, Offer, Progress, RunLink } from "../../api/schema";
import { formatCount } from "../../ui/format";
import { openArchives } from "./archives";
import { DestinationChoice, NEW_RUN } from "./destination";
import type { PickedFile } from "./picking";
import { Upload } from "./upload";

/** Archives that the browser cannot open, which are sent only if the user agrees. */
export interface WholeArchives {
  archives: File[];
  answer(send: boolean): void;
}

/** The user's uploads of the last day, newest first, and what can be done to their runs. */
export class Uploads {
  readonly all = signal<Upload[]>([]);
  readonly loaded = signal(false);
  readonly listing = signal(false);
  readonly failure = signal("");
  readonly question = signal<WholeArchives | undefined>(undefined);
  readonly destination = new DestinationChoice();
  readonly #earlierRuns: Signal<ManagedRun[]>;

  /** The runs that can be added to, including those that have come in since the page opened. */
  readonly runs = computed(() => {
    const runs = new Map(this.#earlierRuns.value.map((run) => [run.name, run]));
    for (const { value } of this.all.value.map((upload) => upload.progress)) {
      for (const { name, title } of value.runs) {
        const brought = value.hours
          .filter((hour) => hour.run === name && hour.url)
          .map((hour) => hour.agent);
        const agents = [...new Set([...(runs.get(name)?.agents ?? []), ...brought])];
        runs.set(name, { name, title, agents });
      }
    }
    return [...runs.values()];
  });

  constructor(runs: ManagedRun[]) {
    this.#earlierRuns = signal(runs);
  }

  async loadEarlier(): Promise<void> {
    await this.#reportErrors(async () => {
      const { items } = await api("get", "/api/v1/uploads");
      const known = new Set(this.all.value.map((upload) => upload.id));
      const earlier = items.filter(({ id }) => !known.has(id)).map((item) => new Upload(item));
      this.all.value = [...this.all.value, ...earlier];
      this.loaded.value = true;
    });
  }

  /** The server answers with an unfinished upload of the same files, if there is one. */
  async add(picking: PickedFile[] | Promise<PickedFile[]>): Promise<void> {
    const { fields } = this.destination;
    this.listing.value = true;
    await this.#reportErrors(async () => {
      const { files, closed } = await openArchives(await picking);
      const archives = closed.map(({ archive }) => archive);
      if (archives.length > 0 && !(await this.#maySendWhole(archives))) return;
      const progress = await offer(files, fields);
      this.destination.markUsed();
      this.#forget(progress.id);
      const onSent = () => this.destination.forgetName(fields.name);
      this.all.value = [new Upload(progress, files, onSent), ...this.all.value];
    });
    this.listing.value = false;
  }

  discard(upload: Upload): Promise<void> {
    return this.#reportErrors(async () => {
      await upload.discard();
      this.#forget(upload.id);
    });
  }

  async renameRun(run: RunLink, title: string): Promise<void> {
    await api("patch", "/api/v1/runs/{run}", {
      params: { path: { run: run.name } },
      body: { title },
    });
    await Promise.all(this.#uploadsInto(run).map((upload) => upload.refresh()));
  }

  /** Also discards the uploads that imported only this run. */
  async deleteRun(run: RunLink): Promise<void> {
    const concerned = this.#uploadsInto(run);
    await api("delete", "/api/v1/runs/{run}", { params: { path: { run: run.name } } });
    this.#earlierRuns.value = this.#earlierRuns.value.filter(({ name }) => name !== run.name);
    if (this.destination.current.value.add_to === run.name) this.destination.choose(NEW_RUN);
    for (const upload of concerned) {
      const emptied = upload.progress.value.hours.every((hour) => hour.run === run.name);
      await (emptied ? this.discard(upload) : upload.refresh());
    }
  }

  #uploadsInto(run: RunLink): Upload[] {
    return this.all.value.filter(({ progress: { value } }) =>
      [value.add_to, ...value.runs].some((other) => other?.name === run.name),
    );
  }

  async #maySendWhole(archives: File[]): Promise<boolean> {
    this.question.value?.answer(false);
    return new Promise((resolve) => {
      const answer = (send: boolean) => {
        this.question.value = undefined;
        resolve(send);
      };
      this.question.value = { archives, answer };
    });
  }

  #forget(id: string): void {
    this.all.value.find((upload) => upload.id === id)?.stop();
    this.all.value = this.all.value.filter((upload) => upload.id !== id);
  }

  async #reportErrors(action: () => Promise<void>): Promise<void> {
    this.failure.value = "";
    try {
      await action();
    } catch (error) {
      this.failure.value = (error as Error).message;
    }
  }
}

function offer(picked: PickedFile[], destination: Omit<Offer, "files">): Promise<Progress> {
  const files = picked.map(({ path, size, modified, link }) => {
    return { path, size, modified, link: link || undefined };
  });
  const body = { files, ...destination };
  // The server closes the connection on a larger request, and a browser then gives no reason.
  if (new Blob([JSON.stringify(body)]).size > MAX_REQUEST_BYTES) {
    throw new Error(
      `The list of these ${formatCount(files.length, "file")} is larger than ` +
        `${MAX_REQUEST_BYTES / 2 ** 20} MiB, the limit. Upload a few folders at a time.`,
    );
  }
  return api("post", "/api/v1/uploads", { body });
}
