// What was done on this device and has not been stored by the server yet.
import { isSame } from "./scoring.js";
import { randomKey } from "./store.js";

export class Outbox {
  constructor(store) {
    this.store = store;
    this.mergeCorrections();
  }

  /** Oldest first. Each is {action, order, table}, with the server's `refusal` once it has one. */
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
  add(fields, table) {
    const action = { key: randomKey(), ...fields };
    const order = Math.max(0, ...this.entries.map((entry) => entry.order)) + 1;
    this.put({ action, order, table });
    for (const entry of this.refused) {
      if (sameSubject(entry.action, action)) this.remove(entry.action.key);
    }
    this.mergeCorrections();
  }

  put(entry) {
    this.store.set(entry.action.key, entry);
  }

  remove(key) {
    this.store.remove(key);
  }

  /** Drops each waiting slip. Its correction names it, in case it did reach the server. */
  mergeCorrections() {
    const earlier = [];
    for (const entry of this.entries.filter(({ refusal }) => !refusal)) {
      const { action } = entry;
      const slip = earlier.find((it) => sameSubject(it, action) && isSame(it.writing, action.replaces));
      if (slip) {
        action.corrects = [...new Set([slip.corrects || [], slip.key, action.corrects || []].flat())];
        action.replaces = slip.replaces;
        this.put(entry);
        this.remove(slip.key);
        earlier.splice(earlier.indexOf(slip), 1);
      }
      earlier.push(action);
    }
  }

  /** A refused action is kept to be mended, unless a later one has mended it already. */
  answer({ key, outcome, code, message }, circumstances) {
    const entry = this.store.get(key);
    if (!entry) return;
    const mends = (other) => other.order > entry.order && sameSubject(other.action, entry.action);
    if (outcome !== "refused" || this.entries.some(mends)) this.remove(key);
    else this.put({ ...entry, ...circumstances(entry.action), refusal: message, code });
  }
}

const sameSubject = (one, other) => one.kind === "hand" && one.hand === other.hand;
