// Shows the server's frames one after another, each for as long as it asks.

export class Reel {
  /** `step` is that of the frame on show. `pace` gives what each stay is multiplied by. */
  constructor({ step, mostBehind, pace, show }) {
    Object.assign(this, { step, shownStep: step, mostBehind, pace, show, waiting: [], busy: false });
  }

  /** With `atOnce`, the first of them does not wait: it is the player's own card. */
  add(frames, atOnce = false) {
    const received = Date.now();
    for (const frame of frames) {
      // A step can come again, changed by a deadline or by the end of the game.
      this.waiting = this.waiting.filter(({ step }) => step < frame.step);
      this.waiting.push({ ...frame, received });
      this.step = frame.step;
    }
    this.waiting = this.waiting.slice(-this.mostBehind);
    if (atOnce || !this.busy) this.next();
  }

  next() {
    clearTimeout(this.timer);
    const frame = this.waiting.shift();
    this.busy = Boolean(frame);
    if (!frame) return;
    const isNew = frame.step !== this.shownStep;
    this.shownStep = frame.step;
    this.show(frame, isNew);
    if (frame.stay === null) return; // until the player asks for the next
    this.timer = setTimeout(() => this.next(), isNew ? frame.stay * this.pace() : 0);
  }
}
