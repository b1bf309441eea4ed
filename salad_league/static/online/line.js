// The table's line to the server. One request at a time, so that answers come in order.

import { Stream } from "../live/stream.js";

const TIMEOUT = 10000;
const RETRY = 1500;
const CHECK_WHILE_LIVE = 20000;

const sleep = (delay) => new Promise((resolve) => setTimeout(resolve, delay));

export class Line {
  constructor({ form, step, onNews, onConnection }) {
    Object.assign(this, { form, step, onNews, onConnection, last: Promise.resolve(), asked: Date.now() });
    ({ version: this.version, stream: this.address } = form.dataset);
    this.stream = new Stream({
      address: () => `${this.address}?versions`,
      onChange: (version) => this.check(version),
      onLost: (refused) => {
        if (refused) this.version = ""; // a whole answer brings a new address
      },
    });
  }

  start() {
    this.stream.start();
    setInterval(() => {
      const due = !this.stream.live || Date.now() - this.asked > CHECK_WHILE_LIVE;
      if (due && !document.hidden) this.check();
    }, RETRY);
    document.addEventListener("visibilitychange", () => document.hidden || this.check());
  }

  /** The stream names the version, and the answer to a card has often brought that already. */
  check(version) {
    this.wanted = version;
    if (this.checkQueued) return;
    this.checkQueued = true;
    this.queue(() => {
      this.checkQueued = false;
      if (this.wanted === this.version) return true;
      return this.ask(this.form.dataset.frames, { seen: this.version });
    });
  }

  /** Sent until it is answered. A card names its move, so the server plays it once. */
  send(address, body) {
    return this.queue(async () => {
      while (!(await this.ask(address, {}, body))) await sleep(RETRY);
    });
  }

  queue(request) {
    return (this.last = this.last.then(request, request));
  }

  async ask(address, query, body) {
    const abort = new AbortController();
    const timer = setTimeout(() => abort.abort(), TIMEOUT);
    let news = null;
    try {
      const answer = await fetch(`${address}?${new URLSearchParams({ ...query, after: this.step() })}`, {
        method: body ? "POST" : "GET",
        headers: { Accept: "application/json" },
        signal: abort.signal,
        body,
      });
      // Signed out, or the game has gone: the page itself says which.
      if (answer.redirected || [403, 404].includes(answer.status)) location.reload();
      else if (!answer.ok) throw new Error(answer.statusText);
      else if (answer.status !== 204) news = await answer.json();
    } catch {
      this.asked = 0;
      this.onConnection(false);
      return false;
    } finally {
      clearTimeout(timer);
    }
    this.asked = Date.now();
    this.onConnection(true);
    if (news) {
      ({ version: this.version, stream: this.address } = news);
      this.onNews(news, Boolean(body));
    }
    return true;
  }
}
