// A hand being entered. Only what was tapped is kept; the rest is worked out from it each time.
import { sum } from "./scoring.js";

export class Draft {
  /** `kept` is the part that is stored: {hand, replaces, tapped, step, seat}, and more. */
  constructor(players, hand, kept) {
    Object.assign(this, { players, hand, kept });
    this.tricks = hand.stakes.find((stake) => stake.kind === "tricks");
    // Tricks come first, since they limit everything else.
    const others = hand.stakes.filter((stake) => stake !== this.tricks && stake.items > 0);
    this.steps = this.tricks ? [this.tricks, ...others] : others;
    if (!this.steps.length) this.steps = hand.stakes;
  }

  static blank(hand, replaces, counts = {}) {
    return { hand, replaces, tapped: { ...counts }, step: 0, seat: null };
  }

  get stake() {
    return this.steps[this.kept.step] || this.steps[0];
  }

  /** A count or null for each seat. */
  tapped(stake) {
    const row = this.kept.tapped[stake.key];
    return Array.isArray(row) && row.length === this.players.length
      ? row
      : this.players.map(() => null);
  }

  /** The most that a seat's tricks can hold. No legal game exceeds it. */
  most(stake, seat) {
    if (!this.tricks || stake === this.tricks) return stake.items;
    const tricks = this.row(this.tricks)[seat];
    return tricks === null ? stake.items : Math.min(stake.items, tricks * this.players.length);
  }

  /** The tapped counts, with those that follow from them filled in. */
  row(stake) {
    const known = this.tapped(stake).map((count, seat) => {
      return count === null && this.most(stake, seat) === 0 ? 0 : count;
    });
    const left = stake.items - sum(known);
    const blanks = known.filter((count) => count === null).length;
    const filled = known.map((count) => (count === null ? Math.max(left, 0) : count));
    return left <= 0 || blanks === 1 ? filled : known;
  }

  left(stake) {
    return stake.items - sum(this.row(stake));
  }

  /** The seat whose count is asked for, or -1 when every seat has one. */
  get seat() {
    return this.kept.seat === null ? this.row(this.stake).indexOf(null) : this.kept.seat;
  }

  /** A count that is being changed may exceed what is left: another one may be wrong too. */
  get highestOffered() {
    const most = this.most(this.stake, this.seat);
    const changing = this.row(this.stake)[this.seat] !== null;
    return changing ? most : Math.min(most, this.left(this.stake));
  }

  /** The first seat with more than its tricks can hold, or -1. */
  overfull(stake) {
    return this.row(stake).findIndex((count, seat) => count > this.most(stake, seat));
  }

  isRight(stake) {
    return !this.row(stake).includes(null) && this.left(stake) === 0 && this.overfull(stake) < 0;
  }

  get isComplete() {
    return this.steps.every((stake) => this.isRight(stake));
  }

  get counts() {
    return Object.assign({}, ...this.hand.stakes.map((stake) => ({ [stake.key]: this.row(stake) })));
  }

  count(number) {
    const asked = this.seat;
    this.setRow(this.tapped(this.stake).map((count, seat) => (seat === asked ? number : count)));
  }

  giveTo(taker) {
    this.setRow(this.players.map((_, seat) => (seat === taker ? 1 : 0)));
  }

  clear() {
    this.setRow(null);
  }

  setRow(row) {
    this.kept.tapped[this.stake.key] = row;
    this.kept.seat = null;
  }

  ask(seat) {
    this.kept.seat = seat;
  }

  goTo(step) {
    Object.assign(this.kept, { step, seat: null });
  }
}
