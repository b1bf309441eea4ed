// Sends the outbox and fetches news, one request at a time, for as long as the page is open.

const PAUSE = 3000;
const PATIENCE = 10000;
const MAX_ACTIONS = 50;

export class Sync {
  constructor({ url, device, outbox, onReply, onSettled }) {
    Object.assign(this, { url, device, outbox, onReply, onSettled, seen: null, busy: false });
    // "up", "down", or "gone" when the server no longer knows this sheet.
    this.link = "up";
    this.trouble = null; // the error, where the server itself said why it is gone or down
    this.release = null; // the version of the server's scripts
  }

  start() {
    for (const event of ["online", "offline"]) addEventListener(event, () => this.now());
    document.addEventListener("visibilitychange", () => this.now());
    this.now();
  }

  /** A request that is under way may have left before the change. */
  hearOfChange() {
    this.outdated = this.busy;
    this.now();
  }

  async now() {
    // A code never comes back, and asking again would use up the hall's allowance of wrong codes.
    if (this.busy || this.link === "gone") return;
    this.outdated = false;
    clearTimeout(this.timer);
    const actions = this.outbox.waiting.slice(0, MAX_ACTIONS);
    if (document.hidden && !actions.length) return;
    this.busy = true;
    const reply = await this.exchange(actions);
    this.busy = false;
    const isNew = ({ key }) => !actions.some((sent) => sent.key === key);
    const more = this.link === "up" && (this.outdated || this.outbox.waiting.some(isNew));
    this.timer = setTimeout(() => this.now(), more ? 0 : PAUSE);
    if (reply) {
      this.seen = reply.state.version;
      this.onReply(reply);
    }
    this.onSettled();
  }

  /** The server's reply, or null if there is no news or no server. */
  async exchange(actions) {
    const abort = new AbortController();
    const timeout = setTimeout(() => abort.abort(), PATIENCE);
    try {
      const response = await this.request(actions, { cache: "no-store", signal: abort.signal });
      // A hall's sign-in page answers 200 too; it fails here, as it is not JSON.
      const reply = [200, 404, 503].includes(response.status) ? await response.json() : {};
      this.trouble = reply.error || null;
      this.release = response.headers.get("Static-Version");
      if (reply.error && reply.error.code === "unknown_code") this.link = "gone";
      else this.link = response.status === 204 || reply.state ? "up" : "down";
      return reply.state ? reply : null;
    } catch {
      this.trouble = null;
      this.link = "down";
      return null;
    } finally {
      clearTimeout(timeout);
    }
  }

  request(actions, options) {
    const { url, device, seen } = this;
    if (!actions.length) {
      const query = new URLSearchParams(seen === null ? { device } : { device, seen });
      return fetch(`${url}?${query}`, options);
    }
    const headers = { "Content-Type": "application/json" };
    const body = JSON.stringify({ device, actions });
    return fetch(url, { ...options, method: "POST", headers, body });
  }
}
