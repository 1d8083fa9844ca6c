/** The text being edited, and all that keeps it saved. */

import { batch, signal } from "@preact/signals";
import { api } from "../../../api/client";
import { Conflict, Unreachable } from "../../../api/http";
import type { PostItem } from "../../../api/schema";
import { Backup } from "./backup";
import { isSame, merge, type Text } from "./merge";

const SAVE_AFTER_MS = 700;
const RETRY_AFTER_MS = 3000;
const GIVE_UP_AFTER_MS = 20_000;

export class Draft {
  /** The post as the server had it when this text began to differ. */
  readonly saved;
  readonly text;
  /** What was saved elsewhere and cannot be merged. Nothing is saved until the author chooses. */
  readonly conflicting = signal<PostItem | null>(null);
  readonly failure = signal<Error | null>(null);
  readonly hasBackup = signal(true);
  readonly params;

  readonly #backup: Backup;
  #unanswered: Text | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  /** Requests go one at a time, so that each knows the revision that the last one made. */
  #queue: Promise<unknown> = Promise.resolve();

  constructor(post: PostItem) {
    this.params = { path: { post: post.id } };
    this.#backup = new Backup(post.id);
    const unsaved = this.#backup.recover();
    this.saved = signal(unsaved?.base ?? post);
    this.text = signal(unsaved?.text ?? textOf(post));
    this.#unanswered = unsaved?.unanswered;
    this.#receive(post);
    this.#saveIn(0);
  }

  get isSaved(): boolean {
    return isSame(this.text.value, this.saved.value) && !this.#unanswered;
  }

  edit(change: Partial<Text>): void {
    this.text.value = { ...this.text.value, ...change };
    this.backUp();
    this.#saveIn(SAVE_AFTER_MS);
  }

  /** Resolves once the server has the text, and rejects with the reason if it does not. */
  save(): Promise<void> {
    return this.#inTurn(() => this.#saveAll());
  }

  /** Takes in whatever was saved elsewhere. */
  refresh(): Promise<void> {
    return this.#inTurn(() => this.#fetch());
  }

  /** The text that this replaces is kept as a version, even if it was never saved. */
  replace(text: Text): Promise<void> {
    return this.#inTurn(async () => {
      await this.#saveAll();
      this.edit(textOf(text));
      await this.#send(true);
    });
  }

  /** Ends a conflict. Whichever text is not chosen is kept as a version. */
  async choose(side: "mine" | "theirs"): Promise<void> {
    const conflicting = this.conflicting.value as PostItem;
    await this.#inTurn(async () => {
      const text = this.text.value;
      const kept = await this.#patch(text, conflicting.revision, true).catch(async (error) => {
        if (error instanceof Conflict) await this.#fetch();
        throw error;
      });
      this.#settle(kept, this.text.value);
    });
    if (side === "theirs") await this.replace(conflicting);
  }

  /** For a request that answers with the post, such as publishing. */
  change(request: () => Promise<PostItem>): Promise<void> {
    return this.#inTurn(async () => this.#receive(await request()));
  }

  async delete(): Promise<void> {
    await api("delete", "/api/v1/posts/{post}", { params: this.params });
    this.#settle(this.saved.value, textOf(this.saved.value));
    this.#backup.clearForEveryTab();
  }

  backUp(): void {
    if (this.isSaved) {
      this.#backup.clear();
      return;
    }
    const unsaved = { base: this.saved.value, text: this.text.value, unanswered: this.#unanswered };
    this.hasBackup.value = this.#backup.keep(unsaved);
  }

  /** An earlier call is not put off, so that steady typing is saved too. */
  #saveIn(ms: number): void {
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      this.save().catch(() => {}); // `failure` or `conflicting` shows it.
    }, ms);
  }

  #inTurn(work: () => Promise<void>): Promise<void> {
    const done = this.#queue.then(work);
    this.#queue = done.catch(() => {});
    return done;
  }

  async #saveAll(): Promise<void> {
    if (this.isSaved) this.failure.value = null;
    // It takes more than one request after a lost answer or a merge. New typing has its own timer.
    while (!this.isSaved && !this.conflicting.value) {
      const text = this.text.value;
      await this.#send(false);
      if (isSame(text, this.saved.value)) break;
    }
    if (this.conflicting.value)
      throw new Error("First choose between this text and the other one.");
  }

  async #send(keep: boolean): Promise<void> {
    if (this.isSaved || this.conflicting.value) return;
    // Sending the same again is how to learn whether it arrived.
    const text = this.#unanswered ?? this.text.value;
    this.#unanswered = text;
    this.backUp();
    try {
      await this.#patch(text, this.saved.value.revision, keep).then(
        (post) => this.#settle(post, this.text.value),
        (error) => (error instanceof Conflict ? this.#fetch() : Promise.reject(error)),
      );
    } catch (error) {
      if (error instanceof Unreachable) this.#saveIn(RETRY_AFTER_MS);
      else this.#unanswered = undefined;
      this.failure.value = error as Error;
      throw error;
    }
  }

  async #patch(text: Text, revision: number, keep: boolean): Promise<PostItem> {
    const post = await api("patch", "/api/v1/posts/{post}", {
      params: this.params,
      body: { ...text, revision, keep },
      signal: AbortSignal.timeout(GIVE_UP_AFTER_MS),
    });
    return { ...post, ...text };
  }

  async #fetch(): Promise<void> {
    const signal = AbortSignal.timeout(GIVE_UP_AFTER_MS);
    this.#receive(await api("get", "/api/v1/posts/{post}", { params: this.params, signal }));
  }

  #receive(latest: PostItem): void {
    const arrived = this.#unanswered && isSame(this.#unanswered, latest);
    const merged = merge(arrived ? latest : this.saved.value, this.text.value, latest);
    if (merged) {
      this.#settle(latest, merged);
      if (!this.isSaved) this.#saveIn(SAVE_AFTER_MS);
    } else {
      this.#unanswered = undefined;
      this.failure.value = null;
      this.conflicting.value = latest;
    }
  }

  #settle(saved: PostItem, text: Text): void {
    this.#unanswered = undefined;
    batch(() => {
      this.saved.value = saved;
      if (!isSame(text, this.text.value)) this.text.value = text;
      this.conflicting.value = null;
      this.failure.value = null;
    });
    this.backUp();
  }
}

function textOf({ title, markdown }: Text): Text {
  return { title, markdown };
}
