// One table's sheet as this device knows it: the server's state, with the outbox laid over it.
import { Draft } from "./draft.js";
import { Outbox } from "./outbox.js";
import { addUp, countsOf, handPoints } from "./scoring.js";
import { Store } from "./store.js";

export class Sheet {
  constructor(name, state) {
    this.state = state;
    this.outbox = new Outbox(new Store(`outbox:${name}`));
    this.drafts = new Store(`drafts:${name}`);
    this.lastSeen = new Store(`seen:${name}`);
    // This tab's own copy of the hand being entered, which no other tab and no news can change.
    this.open = this.drafts.all().find((kept) => kept.isOpen) || null;
  }

  /** The sheet without its server, or null if this device holds nothing unsent for it. */
  static asLastSeen(name) {
    const state = new Store(`seen:${name}`).get("state");
    return state && new Sheet(name, state);
  }

  /** The hands and notes that only this device has, with half-entered hands last. */
  get unsent() {
    const actions = this.outbox.entries.map((entry) => entry.action);
    const begun = this.drafts.all().filter(({ tapped }) => Object.values(tapped).some(Boolean));
    return [...actions.filter(({ writing, note }) => writing || note), ...begun];
  }

  /** What is unsent has seats and numbers only. The names are kept in case the sheet goes. */
  keepNames() {
    if (this.unsent.length) this.lastSeen.set("state", this.state);
    else this.lastSeen.remove("state");
  }

  /** Replies can overtake each other between tabs, so an older state is ignored. */
  learn(state) {
    if (state.version >= this.state.version) this.state = state;
  }

  get players() {
    return this.state.players;
  }

  /** Each hand with what is `shown` for it, whether that is `waiting`, and any `refused` entry. */
  get hands() {
    const { waiting, refused } = this.outbox;
    return this.state.hands.map((hand) => {
      const isFor = (action) => action.kind === "hand" && action.hand === hand.number;
      const { writing } = waiting.filter(isFor).pop() || {};
      const own = writing && { writing, points: handPoints(this.players, hand, writing.counts) };
      return {
        ...hand,
        shown: own || hand.written,
        waiting: Boolean(own),
        refused: refused.find((entry) => isFor(entry.action)),
      };
    });
  }

  hand(number) {
    return this.hands.find((hand) => hand.number === number);
  }

  /** A refused hand has been played, so the table is not sent back to deal it again. */
  get nextHand() {
    if (this.state.status !== "playing") return undefined;
    return this.hands.find((hand) => !hand.shown && !hand.refused);
  }

  /** Whether a change can only reach the desk as a dispute. */
  get isClosed() {
    return ["confirmed", "void"].includes(this.state.status) && !this.state.is_pad;
  }

  get totals() {
    const { hands, state } = this;
    const unchanged = this.isClosed || !hands.some((hand) => hand.waiting);
    if (state.result && unchanged) return state.result.totals;
    return addUp(this.players, hands.map((hand) => (hand.shown ? hand.shown.points : [])));
  }

  waitingOf(kind) {
    return this.outbox.waiting.filter((action) => action.kind === kind);
  }

  get draft() {
    const hand = this.open && this.state.hands.find(({ number }) => number === this.open.hand);
    return hand ? new Draft(this.players, hand, this.open) : null;
  }

  hasDraft(number) {
    return Boolean(this.drafts.get(number));
  }

  begin(number) {
    const { shown, refused } = this.hand(number);
    const replaces = shown ? shown.writing : null;
    const counts = countsOf(refused ? refused.action.writing : replaces);
    this.open = this.drafts.get(number) || Draft.blank(number, replaces, counts);
    this.keepDraft();
  }

  keepDraft() {
    this.drafts.set(this.open.hand, { ...this.open, isOpen: true });
  }

  /** Half of a new hand is kept for later; a change to a written hand is dropped. */
  leaveDraft() {
    const { hand, tapped } = this.open;
    const { shown, refused } = this.hand(hand);
    if (shown || refused || !Object.values(tapped).some(Boolean)) this.drafts.remove(hand);
    else this.drafts.set(hand, { ...this.open, isOpen: false });
    this.open = null;
  }

  saveDraft() {
    const { hand, replaces } = this.open;
    this.outbox.add({ kind: "hand", hand, writing: { counts: this.draft.counts }, replaces });
    this.drafts.remove(hand);
    this.open = null;
  }
}
