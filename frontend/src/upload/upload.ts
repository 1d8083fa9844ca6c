import { type Signal, signal } from "@preact/signals";
import { ask, Unreachable } from "../ui/ask";
import type { Progress } from "./api";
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
  readonly #address: string;
  readonly #files: PickedFile[] | undefined;
  #task = new AbortController();

  constructor(progress: Progress, files?: PickedFile[]) {
    this.progress = signal(progress);
    this.#address = `/uploads/${progress.id}`;
    this.#files = files;
    void this.#perform();
  }

  get id(): string {
    return this.progress.peek().id;
  }

  cancel = () => this.#perform("cancel");

  retry = () => this.#perform("retry");

  stop(): void {
    this.#task.abort();
    this.sending.value = this.reconnecting.value = false;
  }

  /** Hours that are already in stay in the library. */
  async discard(): Promise<void> {
    await ask("DELETE", this.#address);
    this.stop();
  }

  async #perform(action?: "cancel" | "retry"): Promise<void> {
    this.stop();
    this.#task = new AbortController();
    const task = this.#task.signal;
    const update = async (method: string, path = "") => {
      this.progress.value = await this.#insist(task, method, path);
    };
    this.failure.value = "";
    try {
      if (action) await update("POST", `/${action}`);
      while (this.#files && this.progress.value.stage === "receiving") {
        this.sending.value = true;
        await this.#sendMissing(task, this.#files);
        await update("POST", "/start");
      }
      this.sending.value = false;
      while (["examining", "importing"].includes(this.progress.value.stage)) {
        await pause(POLL_MS);
        await update("GET");
      }
    } catch (error) {
      if (task.aborted) return;
      this.stop();
      this.failure.value = (error as Error).message;
    }
  }

  async #sendMissing(task: AbortSignal, files: PickedFile[]): Promise<void> {
    const { missing, part_size } = this.progress.value;
    const shared = missing.values();
    const sendSome = async () => {
      for (const { number, offset: start } of shared) {
        const { path, file } = files[number];
        for (let offset = start; offset < file.size; offset += part_size) {
          // Read here, since `fetch` would report an unreadable file as a lost connection.
          const part = await file
            .slice(offset, offset + part_size)
            .arrayBuffer()
            .catch(() => Promise.reject(new Error(`${path} has changed or cannot be read.`)));
          await this.#insist(task, "PUT", `/files/${number}?offset=${offset}`, part);
          const received = this.progress.value.received + part.byteLength;
          this.progress.value = { ...this.progress.value, received };
        }
      }
    };
    await Promise.all(Array.from({ length: FILES_AT_ONCE }, sendSome));
  }

  /** Every request may be repeated, so a lost one simply is. */
  async #insist<T>(task: AbortSignal, method: string, path: string, body?: ArrayBuffer) {
    for (;;) {
      task.throwIfAborted();
      try {
        const answer = await ask<T>(method, this.#address + path, body);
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
