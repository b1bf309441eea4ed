// One table's sheet as this device knows it: the server's state, with the outbox laid over it.
import { Draft } from "./draft.js";
import { Outbox } from "./outbox.js";
import { addUp, countsOf, handPoints, isSame } from "./scoring.js";
import { Store, randomKey } from "./store.js";

const isBegun = ({ tapped }) => Object.values(tapped).some(Boolean);
const writingOf = (written) => (written ? written.writing : null);
const countsIn = (item) => (item.action ? countsOf(item.action.writing) : item.tapped);
const seatsIn = (item) => (Object.values(countsIn(item)).find(Array.isArray) || []).length;

export class Sheet {
  constructor(name, state) {
    this.state = state;
    this.outbox = new Outbox(new Store(`outbox:${name}`));
    this.drafts = new Store(`drafts:${name}`);
    // Drafts of hands that were saved from elsewhere meanwhile.
    this.overtaken = new Store(`overtaken:${name}`);
    // Hands that were entered for other seats than the table has now.
    this.stranded = new Store(`stranded:${name}`);
    this.lastSeen = new Store(`seen:${name}`);
    this.open = null;
    this.addNames(this.lastSeen.get("state") || state);
    this.reconcile({ onLoad: true });
    // This tab's own copy of the hand being entered, which no other tab and no news can change.
    this.open = this.drafts.all().find((kept) => kept.isOpen) || null;
  }

  /** The sheet without its server, or null if this device holds nothing unsent for it. */
  static asLastSeen(name) {
    const state = new Store(`seen:${name}`).get("state");
    return state && new Sheet(name, state);
  }

  /** The hands and notes that only this device has, each readable alone. Drafts come last. */
  get unsent() {
    const entries = this.outbox.entries.filter(({ action }) => action.writing || action.note);
    const drafts = [...this.drafts.all(), ...this.overtaken.all()].filter(isBegun);
    return [...this.stranded.all(), ...[...entries, ...drafts].map((item) => this.readable(item))];
  }

  readable(item) {
    if (item.action && item.action.note) return { note: item.action.note };
    const table = item.table || this.tableFor((item.action || item).hand);
    return { ...table, counts: countsIn(item), finished: Boolean(item.action) };
  }

  /** Who sat where and what the hand was, to be kept with counts, which have seats only. */
  tableFor(number, { players, hands } = this.state) {
    const { name, stakes } = hands.find((hand) => hand.number === number);
    return { players, hand: { number, name, stakes } };
  }

  /** Gives names to what was stored without any. A latecomer sits down after the others. */
  addNames(state) {
    const named = (item, number) => {
      const { players, hand } = this.tableFor(number, state);
      const seats = Array.from({ length: seatsIn(item) || players.length }, (_, seat) => seat);
      const name = (seat) => (seats.length > players.length ? `${seat + 1}.` : players[seat]);
      return { ...item, table: { players: seats.map(name), hand } };
    };
    for (const entry of this.outbox.entries) {
      if (entry.action.writing && !entry.table) this.outbox.put(named(entry, entry.action.hand));
    }
    for (const kept of this.drafts.all()) {
      if (!kept.table) this.drafts.set(kept.hand, named(kept, kept.hand));
    }
  }

  /** The state is kept while anything is unsent, in case the sheet goes. */
  keepState() {
    if (this.unsent.length) this.lastSeen.set("state", this.state);
    else this.lastSeen.remove("state");
  }

  /** Replies can overtake each other between tabs, so an older state is ignored. */
  learn(state, answers = []) {
    if (state.version >= this.state.version) this.state = state;
    // What a refusal is measured against: a correction's own slip may be what stands.
    const circumstances = ({ hand, corrects, replaces }) => ({
      against: corrects && corrects.length ? writingOf(this.hand(hand).written) : replaces,
      wasClosed: this.isClosed,
    });
    answers.forEach((answer) => this.outbox.answer(answer, circumstances));
    this.reconcile();
  }

  /** Sets aside, or drops, what this device holds and the server's news has overtaken. */
  reconcile({ onLoad = false } = {}) {
    const isMisfit = ({ table }) => table && table.players.length !== this.players.length;
    for (const entry of this.outbox.entries) {
      const isStranded = isMisfit(entry) || entry.code === "seats_changed";
      if (isStranded) this.strand(entry, entry.action.key);
      if (isStranded || this.isPutRight(entry)) this.outbox.remove(entry.action.key);
    }
    for (const kept of this.drafts.all()) {
      if (isMisfit(kept)) {
        if (isBegun(kept)) this.strand(kept, randomKey());
        this.drafts.remove(kept.hand);
      } else if ((onLoad || !kept.isOpen) && this.isOvertaken(kept)) this.setAside(kept);
    }
    if (this.open && isMisfit(this.open)) this.open = null;
    for (const kept of this.overtaken.all()) {
      if (isMisfit(kept)) this.strand(kept, randomKey());
      if (isMisfit(kept) || !this.differs(kept)) this.overtaken.remove(kept.hand);
    }
  }

  strand(item, key) {
    this.stranded.set(key, { key, ...this.readable(item) });
  }

  /** Whether a refused entry has been dealt with on another device since. */
  isPutRight({ action, refusal, against = action.replaces, wasClosed }) {
    if (!refusal || action.note) return false;
    if (this.isClosed && !wasClosed) return true;
    const written = action.kind === "hand" && this.hand(action.hand).written;
    return Boolean(written) && !isSame(written.writing, against);
  }

  isOvertaken({ hand, replaces }) {
    const { shown } = this.hand(hand);
    return Boolean(shown) && !isSame(shown.writing, replaces);
  }

  /** Whether a draft holds any count that the saved hand lacks. */
  differs({ hand, tapped }) {
    const saved = countsOf(writingOf(this.hand(hand).shown));
    return Object.entries(tapped).some(([key, row]) =>
      (row || []).some((count, seat) => count !== null && count !== (saved[key] || [])[seat]));
  }

  setAside(kept) {
    if (this.differs(kept)) this.overtaken.set(kept.hand, kept);
    this.drafts.remove(kept.hand);
  }

  get players() {
    return this.state.players;
  }

  /** Each hand with what is `shown` for it, the action that is `waiting`, and any `refused` entry. */
  get hands() {
    const { waiting, refused } = this.outbox;
    return this.state.hands.map((hand) => {
      const isFor = (action) => action.kind === "hand" && action.hand === hand.number;
      const action = waiting.filter(isFor).pop();
      const points = action && handPoints(this.players, hand, action.writing.counts);
      return {
        ...hand,
        shown: action ? { writing: action.writing, points } : hand.written,
        waiting: action,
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
    const left = this.drafts.get(number);
    if (left && this.isOvertaken(left)) this.setAside(left);
    const { shown, waiting, refused } = this.hand(number);
    const counts = countsOf(refused ? refused.action.writing : writingOf(shown));
    this.open = this.drafts.get(number) || {
      ...Draft.blank(number, writingOf(shown), counts),
      corrects: waiting ? [waiting.key] : [],
      table: this.tableFor(number),
      version: this.state.version,
    };
    this.keepDraft();
  }

  /** Goes on with a draft that was overtaken. Saved, it stands beside the other version. */
  resume(number) {
    this.open = this.overtaken.get(number);
    this.overtaken.remove(number);
    if (this.open) this.keepDraft();
  }

  keepDraft() {
    this.drafts.set(this.open.hand, { ...this.open, isOpen: true });
  }

  /** Half of a new hand is kept for later; a change to a written hand is dropped. */
  leaveDraft() {
    const kept = { ...this.open, isOpen: false };
    const { shown, refused } = this.hand(kept.hand);
    if (this.isOvertaken(kept)) this.setAside(kept);
    else if (shown || refused || !isBegun(kept)) this.drafts.remove(kept.hand);
    else this.drafts.set(kept.hand, kept);
    this.open = null;
  }

  saveDraft() {
    const { hand, replaces, corrects, version } = this.open;
    const writing = { counts: this.draft.counts };
    this.outbox.add({ kind: "hand", hand, writing, replaces, corrects, version }, this.tableFor(hand));
    this.drafts.remove(hand);
    this.open = null;
  }
}
