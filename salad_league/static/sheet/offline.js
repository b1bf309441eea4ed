// The page's side of worker.js: having a copy kept, and knowing when this page is that copy.
import { Store } from "./store.js";

const MAX_STATES = 10; // as many as the worker keeps pages
const BETWEEN_RELOADS = 60000;

const page = document.documentElement;
const { worker, scope } = document.querySelector("link[rel=manifest]").dataset;
const states = new Store("latest");
let isAsking = false;

export const survivesReload = () => page.hasAttribute("data-kept") || page.hasAttribute("data-copy");

/** Asks the worker to keep this page. Over plain HTTP, a browser has no workers. */
export async function keepCopy() {
  if (isAsking || survivesReload() || !("serviceWorker" in navigator)) return;
  isAsking = true;
  try {
    await navigator.serviceWorker.register(worker, { scope });
    const { active } = await navigator.serviceWorker.ready;
    const { port1, port2 } = new MessageChannel();
    active.postMessage("keep", [port2]);
    const { data } = await new Promise((resolve) => (port1.onmessage = resolve));
    page.toggleAttribute("data-kept", data);
  } catch {
    // A private window may refuse. The sheet then warns against reloading.
  }
  isAsking = false;
}

/** A copy holds the scores from when it was made, so those that came since are kept beside it. */
export function rememberState(path, state) {
  if (!("serviceWorker" in navigator)) return;
  states.set(path, { path, state, time: Date.now() });
  for (const old of states.all().sort((a, b) => b.time - a.time).slice(MAX_STATES)) states.remove(old.path);
}

/** The state to start from. If this page is a copy, `time` is when the server last gave it. */
export function firstState(path, inPage) {
  if (!page.hasAttribute("data-copy")) return { state: inPage, time: null };
  const [copied, latest] = [Number(page.getAttribute("data-copy")), states.get(path)];
  return latest && latest.state.version >= inPage.version ? latest : { state: inPage, time: copied };
}

/** Fetches a new release's page. On slow wifi the old copy can come again, hence the pause. */
export function reloadForUpgrade() {
  const store = new Store("upgrade");
  if (Math.abs(Date.now() - store.get("time")) < BETWEEN_RELOADS) return;
  store.set("time", Date.now());
  if (store.isKept("time")) location.reload();
}
