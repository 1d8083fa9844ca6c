import { type Signal, signal } from "@preact/signals";
import { api } from "../../api/client";
import { NotFound, Unreachable } from "../../api/http";
import type { Progress } from "../../api/schema";
import { partsOf } from "./contents";
import type { PickedFile } from "./picking";

const FILES_AT_ONCE = 4;
const POLL_MS = 400;
const RETRY_MS = 1000;

const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/** One upload: sends what the server asks for, if it has the files, and follows the import. */
export class Upload {
  readonly progress: Signal<Progress>;
  readonly sending = signal(false);
  readonly reconnecting = signal(false);
  readonly failure = signal("");
  /** The server no longer has it, so retrying is no use. */
  readonly gone = signal(false);
  readonly #files: PickedFile[] | undefined;
  #task = new AbortController();

  constructor(
    progress: Progress,
    files?: PickedFile[],
    readonly onSent = () => {},
  ) {
    this.progress = signal(progress);
    this.#files = files;
    void this.#perform();
  }

  get id(): string {
    return this.progress.peek().id;
  }

  get #options() {
    return { params: { path: { id: this.id } } };
  }

  cancel = () => this.#perform("cancel");

  retry = () => this.#perform("retry");

  async refresh(): Promise<void> {
    this.progress.value = await api("get", "/api/v1/uploads/{id}", this.#options);
  }

  stop(): void {
    this.#task.abort();
    this.sending.value = this.reconnecting.value = false;
  }

  /** Hours that are already in stay in the library. */
  async discard(): Promise<void> {
    await api("delete", "/api/v1/uploads/{id}", this.#options).catch((error) => {
      if (!(error instanceof NotFound)) throw error;
    });
    this.stop();
  }

  async #perform(action?: "cancel" | "retry"): Promise<void> {
    this.stop();
    this.#task = new AbortController();
    const task = this.#task.signal;
    const update = async (step?: typeof action | "start") => {
      this.progress.value = await this.#sendWithRetries(task, () =>
        step
          ? api("post", `/api/v1/uploads/{id}/${step}`, this.#options)
          : api("get", "/api/v1/uploads/{id}", this.#options),
      );
    };
    this.failure.value = "";
    try {
      if (action) await update(action);
      while (this.#files && this.progress.value.stage === "receiving") {
        this.sending.value = true;
        await this.#sendMissing(task, this.#files);
        await update("start");
      }
      if (this.sending.value) this.onSent();
      this.sending.value = false;
      while (["examining", "importing"].includes(this.progress.value.stage)) {
        await pause(POLL_MS);
        await update();
      }
    } catch (error) {
      if (task.aborted) return;
      this.stop();
      this.failure.value = (error as Error).message;
      this.gone.value = error instanceof NotFound;
    }
  }

  async #sendMissing(task: AbortSignal, files: PickedFile[]): Promise<void> {
    const { missing, part_size } = this.progress.value;
    const shared = missing.values();
    const sendSome = async () => {
      for (const { number, offset: start } of shared) {
        for await (const { offset, bytes } of partsOf(files[number], start, part_size)) {
          const params = { path: { id: this.id, number }, query: { offset } };
          await this.#sendWithRetries(task, () =>
            api("put", "/api/v1/uploads/{id}/files/{number}", { params, body: bytes }),
          );
          const received = this.progress.value.received + bytes.byteLength;
          this.progress.value = { ...this.progress.value, received };
        }
      }
    };
    await Promise.all(Array.from({ length: FILES_AT_ONCE }, sendSome));
  }

  /** Every request is safe to repeat, so one that is lost is sent again. */
  async #sendWithRetries<T>(task: AbortSignal, send: () => Promise<T>) {
    for (;;) {
      task.throwIfAborted();
      try {
        const answer = await send();
        task.throwIfAborted();
        this.reconnecting.value = false;
        return answer;
      } catch (error) {
        if (task.aborted || !(error instanceof Unreachable)) throw error;
        this.reconnecting.value = true;
        await pause(RETRY_MS);
      }
    }
  }
}
