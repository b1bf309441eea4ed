// Turns the projector's pages. News is dealt into the cycle where it stands.
import { tick } from "../live/clock.js";
import { pagesOf, putOn } from "./paging.js";

const TURN = 10000;

const byId = (id) => document.getElementById(id);
const stage = byId("stage");
const slides = () => [...byId("slides").children];
const newsOf = (slide) => slide.dataset.news;

let pages = [];
let at = 0;
let held = false;
let timer;
let known = slides().map(newsOf);

function deal() {
  const { name, number = 0 } = pages[at] || {};
  pages = slides().flatMap((slide) =>
    pagesOf(slide, stage).map((element, number) => ({ name: slide.dataset.slide, number, element })),
  );
  at = Math.max(0, pages.map((page) => page.name === name && page.number <= number).lastIndexOf(true));
  show();
}

function show() {
  putOn(stage, pages[at].element);
  const where = byId("where");
  const words = where.dataset.words.replace("{page}", at + 1).replace("{pages}", pages.length);
  where.textContent = pages.length > 1 ? words : "";
  tick();
}

function turnTo(index) {
  at = (index + pages.length) % pages.length;
  show();
  wait();
}

function wait() {
  clearTimeout(timer);
  if (!held) timer = setTimeout(() => turnTo(at + 1), TURN);
}

function hold() {
  held = !held;
  byId("held").hidden = !held;
  byId("hold").textContent = byId("hold").dataset[held ? "go" : "hold"];
  wait();
}

const CAN_FILL_SCREEN =
  "fullscreenEnabled" in document && "fullscreenElement" in document && "exitFullscreen" in document &&
  "requestFullscreen" in document.documentElement && document.fullscreenEnabled;

function fullScreen() {
  if (!CAN_FILL_SCREEN) return;
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
}

const back = () => turnTo(at - 1);
const forward = () => turnTo(at + 1);
// A presenter's remote control sends Page Up and Page Down.
const KEYS = { ArrowLeft: back, PageUp: back, ArrowRight: forward, PageDown: forward, " ": hold, f: fullScreen, F: fullScreen };

for (const [id, action] of Object.entries({ back, hold, forward, full: fullScreen })) {
  byId(id).addEventListener("click", ({ detail: clicks, currentTarget }) => {
    action();
    if (clicks) currentTarget.blur(); // or the space bar would press it again
  });
}
byId("full").hidden = !CAN_FILL_SCREEN;

document.addEventListener("keydown", (event) => {
  const pressesButton = event.key === " " && event.target.closest("button");
  if (!KEYS[event.key] || pressesButton || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  KEYS[event.key]();
});

document.addEventListener("live:updated", () => {
  deal();
  // The hall is waiting for a new round's seats, and for the final standings.
  const awaited = slides().find((slide) => newsOf(slide) && !known.includes(newsOf(slide)));
  known = slides().map(newsOf);
  if (awaited && !held) turnTo(pages.findIndex((page) => page.name === awaited.dataset.slide));
});

// Browsers grant this on localhost and over HTTPS, and take it back from a hidden tab.
const stayAwake = () =>
  "wakeLock" in navigator && navigator.wakeLock.request("screen").catch(() => null);
document.addEventListener("visibilitychange", stayAwake);
stayAwake();

deal();
if ("ResizeObserver" in window) new ResizeObserver(deal).observe(stage);
else addEventListener("resize", deal);
wait();
