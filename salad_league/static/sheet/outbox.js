// What was done on this device and has not been stored by the server yet.
import { randomKey } from "./store.js";

export class Outbox {
  constructor(store) {
    this.store = store;
  }

  /** Oldest first. Each is {action, order}, with the server's `refusal` once it has one. */
  get entries() {
    return this.store.all().filter((entry) => entry.action).sort((a, b) => a.order - b.order);
  }

  get waiting() {
    return this.entries.filter((entry) => !entry.refusal).map((entry) => entry.action);
  }

  get refused() {
    return this.entries.filter((entry) => entry.refusal);
  }

  /** The key stays with the action through every retry: that is why it is stored only once. */
  add(fields) {
    const action = { key: randomKey(), ...fields };
    const order = Math.max(0, ...this.entries.map((entry) => entry.order)) + 1;
    this.store.set(action.key, { action, order });
    for (const entry of this.refused) {
      if (sameSubject(entry.action, action)) this.remove(entry.action.key);
    }
  }

  remove(key) {
    this.store.remove(key);
  }

  /** A refused action is kept to be mended, unless a later one has mended it already. */
  answer({ key, outcome, message }) {
    const entry = this.store.get(key);
    if (!entry) return;
    const mends = (other) => other.order > entry.order && sameSubject(other.action, entry.action);
    if (outcome !== "refused" || this.entries.some(mends)) this.remove(key);
    else this.store.set(key, { ...entry, refusal: message });
  }
}

const sameSubject = (one, other) => one.kind === "hand" && one.hand === other.hand;
