import { signal } from "@preact/signals";
import type { Offer } from "../../api/schema";
import { currentState, setQuery } from "../../ui/address";

export type Destination = Required<Pick<Offer, "name" | "add_to" | "agent">>;

export const NEW_RUN: Destination = { name: "", add_to: "", agent: "" };

/** Where the next drop goes. It is kept in the address, so that a reload keeps it. */
export class DestinationChoice {
  readonly current = signal(NEW_RUN);

  constructor() {
    const query = new URLSearchParams(location.search);
    const [name, add_to, agent] = ["name", "add_to", "agent"].map((key) => query.get(key) ?? "");
    const linked = add_to ? { ...NEW_RUN, add_to, agent } : { ...NEW_RUN, name };
    this.#set(linked, currentState().isNewlyChosen ?? Boolean(add_to || name));
  }

  choose(destination: Destination): void {
    this.#set(destination, true);
  }

  /** The fields for an upload. A resumed one keeps its destination unless the user chose anew. */
  get fields() {
    const destination = this.current.value;
    const keep_destination = !currentState().isNewlyChosen;
    return { ...destination, new_run: !destination.add_to, keep_destination };
  }

  markUsed(): void {
    this.#set(this.current.value, false);
  }

  /** Clears the name once an upload has used it. */
  forgetName(name: string): void {
    if (name && name === this.current.value.name) this.#set(NEW_RUN, false);
  }

  #set(destination: Destination, isNewlyChosen: boolean): void {
    this.current.value = destination;
    const query = String(new URLSearchParams(Object.entries(destination).filter(([, v]) => v)));
    setQuery(query, { isNewlyChosen });
  }
}
