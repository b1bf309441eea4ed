// Listens for "changed". A browser allows six connections to a host, so a hidden tab gives up its.

const SILENCE = 40000; // the server beats every 15 s
const FIRST_RETRY = 1000;
const LAST_RETRY = 30000;

export class Stream {
  /** `address` gives the newest token. `onLost` is told whether the server refused it. */
  constructor({ address, onChange, onLost }) {
    Object.assign(this, { address, onChange, onLost, retry: FIRST_RETRY });
    // True from the first event on, so a proxy that holds events back does not count.
    this.live = false;
  }

  start() {
    document.addEventListener("visibilitychange", () => this.open());
    addEventListener("online", () => this.open());
    addEventListener("offline", () => this.lose(false));
    addEventListener("pagehide", () => this.close());
    addEventListener("pageshow", ({ persisted }) => persisted && this.open());
    this.open();
  }

  open() {
    this.close();
    const address = this.address();
    if (document.hidden || !address) return;
    const source = (this.source = new EventSource(address));
    source.onerror = () => this.lose(source.readyState === EventSource.CLOSED);
    source.onmessage = ({ data, lastEventId }) => {
      this.mark(true);
      this.retry = FIRST_RETRY;
      this.after(SILENCE, () => this.lose(false));
      if (data === "changed") this.onChange(lastEventId);
    };
    this.after(SILENCE, () => this.lose(false));
  }

  close() {
    clearTimeout(this.timer);
    if (this.source) this.source.close();
    this.mark(false);
  }

  lose(refused) {
    this.close();
    // At random, so that a hall does not come back all at once.
    this.after(this.retry * (1 + Math.random() / 2), () => this.open());
    this.retry = Math.min(this.retry * 2, LAST_RETRY);
    if (this.onLost) this.onLost(refused);
  }

  mark(live) {
    this.live = live;
    document.documentElement.toggleAttribute("data-live", live);
  }

  after(delay, action) {
    clearTimeout(this.timer);
    this.timer = setTimeout(action, delay);
  }
}
