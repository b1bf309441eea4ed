// Keeps the regions that #poll names up to date. The stream only says when to ask.
import { learnFromAnswer, learnFromPage } from "./live/clock.js";
import { morph } from "./live/morph.js";
import { Stream } from "./live/stream.js";

const PATIENCE = 15000;
const WHILE_LIVE = 60000;
const MIN_REST = 150;

const poll = () => document.getElementById("poll");
const settings = () => (poll() ? poll().dataset : {});
const stream = new Stream({ address: () => settings().stream, onChange: ask, onLost });
let timer;
let busy = false;
let again = false;
let tokenRefused = false;

function onLost(refused) {
  if (refused) tokenRefused = true;
  ask();
}

async function ask() {
  again = busy;
  if (busy || document.hidden || !poll()) return;
  clearTimeout(timer);
  busy = true;
  const began = performance.now();
  const answered = await fetchNews().catch(() => false);
  document.getElementById("offline").hidden = answered;
  // A busy server is given as long to rest as it took to answer, and longer if that jumped a queue.
  const took = (performance.now() - began) * ("urgent" in settings() ? 4 : 1);
  const rest = Math.min(Math.max(took, MIN_REST), 2000);
  setTimeout(() => {
    busy = false;
    timer = setTimeout(ask, again ? 0 : answered && stream.live ? WHILE_LIVE : pause());
  }, rest);
}

function pause() {
  const every = settings().every || "5s";
  return parseFloat(every) * (every.endsWith("ms") ? 1 : 1000);
}

async function fetchNews() {
  const asker = poll();
  const query = new URLSearchParams(location.search);
  query.set("seen", tokenRefused ? "nothing" : asker.dataset.seen); // a whole page has a new token
  const abort = new AbortController();
  const timeout = setTimeout(() => abort.abort(), PATIENCE);
  const askedAt = Date.now();
  try {
    const headers = { "HX-Request": "true", "Accept-Language": document.documentElement.lang };
    if ("urgent" in asker.dataset) headers["X-Urgent"] = "true";
    const options = {
      headers,
      // What anyone may see is asked for as a stranger, so that one answer serves the whole hall.
      credentials: "public" in asker.dataset ? "omit" : "same-origin",
      cache: "no-store",
      signal: abort.signal,
    };
    const answer = await fetch(`${asker.dataset.page}?${query}`, options);
    const [arrivedAt, elsewhere] = [Date.now(), answer.headers.get("HX-Redirect")];
    // Signed out, shut out or deleted: the page itself says which, and it is no lost connection.
    if (elsewhere || [403, 404].includes(answer.status)) location.reload();
    if (answer.status !== 200 && answer.status !== 204) return false;
    learnFromAnswer(answer, askedAt);
    if (answer.status === 204) return true;
    const page = new DOMParser().parseFromString(await answer.text(), "text/html");
    // A hall's sign-in page answers 200 too.
    if (!page.querySelector("script[src$='salad.js'], #poll")) return false;
    // A button has brought its own news meanwhile, and that may be the newer.
    if (asker !== poll()) again = true;
    else show(page, arrivedAt);
    return true;
  } finally {
    clearTimeout(timeout);
  }
}

function show(page, arrivedAt) {
  for (const region of document.querySelectorAll(poll().dataset.regions)) {
    const fresh = page.getElementById(region.id);
    if (!fresh) continue;
    morph(region, fresh);
    if (window.htmx) window.htmx.process(region);
  }
  const next = page.getElementById("poll");
  if (next) poll().replaceWith(next);
  else poll().remove(); // nothing more will change
  if (!next) stream.close();
  tokenRefused = false;
  learnFromPage(arrivedAt);
  document.dispatchEvent(new Event("live:updated"));
}

document.addEventListener("visibilitychange", ask);
addEventListener("online", ask);
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.successful && detail.requestConfig.verb !== "get") ask();
});
stream.start();
timer = setTimeout(ask, pause());
