// The card table. The server draws every frame; this paces them, and sends the player's cards.

import { morph } from "../live/morph.js";
import { reveal } from "../live/reveal.js";
import "./choices.js";
import { Line } from "./line.js";
import { Reel } from "./reel.js";

const DOUBLE_TAP = 600; // by then another card may lie under the finger
const NOTE_STAYS = 3500;
const LINES_SAID = 8;

const byId = (id) => document.getElementById(id);
const [form, region, title] = [byId("card-table"), byId("frame"), document.title];
const cards = () => [...region.querySelectorAll("#hand button")];
const playable = () => cards().filter((card) => !card.hasAttribute("aria-disabled"));

let deadline = form.dataset.seconds ? Date.now() + form.dataset.seconds * 1000 : null;
let [sending, tappedAt, byKeyboard, noteTimer] = [false, 0, false, null];

const reel = new Reel({
  step: Number(form.dataset.step),
  mostBehind: Number(form.dataset.mostBehind),
  pace: () => (byId("pace").value || 100) / 100,
  show,
});

const line = new Line({
  form,
  step: () => reel.step,
  onConnection: (connected) => (byId("no-connection").hidden = connected),
  onNews(news, isAnswer) {
    reel.add(news.frames, isAnswer && reel.waiting.length === 0);
    if (news.note) note(news.note);
    const hinted = playable().find((card) => card.value === news.hint);
    if (!hinted) return;
    hinted.classList.add("hinted");
    hinted.focus();
  },
});

function show(frame, isNew) {
  const fresh = region.cloneNode();
  fresh.innerHTML = frame.html;
  const wasHolding = byId("hand");
  morph(region, fresh);
  if (!wasHolding) reveal(byId("hand"));
  deadline = Number.isInteger(frame.seconds) ? frame.received + frame.seconds * 1000 : null;
  tick();
  markTitle();
  if (!isNew) return;
  say(frame.say);
  byId("note").hidden = true;
  reveal(region.querySelector(".between > :first-child"));
  if (byKeyboard) keepFocus();
}

/** A card that was played takes the focus with it. */
function keepFocus() {
  const focused = document.activeElement;
  if (focused !== document.body && !cards().includes(focused)) return;
  if (playable().includes(focused)) return;
  const resting = cards().includes(focused) ? focused : cards()[0];
  const next = playable()[0] || byId("next-hand") || resting || region.querySelector("#game-over a");
  if (next) next.focus();
}

function say(text) {
  const log = byId("said");
  log.append(Object.assign(document.createElement("span"), { textContent: `${text} ` }));
  if (log.children.length > LINES_SAID) log.firstElementChild.remove();
}

function note(text) {
  Object.assign(byId("note"), { textContent: text, hidden: false });
  clearTimeout(noteTimer);
  noteTimer = setTimeout(() => (byId("note").hidden = true), NOTE_STAYS);
}

function markTitle() {
  document.title = playable().length ? `${form.dataset.yourTurn} · ${title}` : title;
}

function tick() {
  const clock = byId("turn-clock");
  if (!clock || deadline === null) return;
  const left = Math.max(0, Math.round((deadline - Date.now()) / 1000));
  const [hours, minutes] = [Math.floor(left / 3600), Math.floor(left / 60) % 60];
  const two = (figure) => String(figure).padStart(2, "0");
  clock.textContent = `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(left % 60)}`;
  clock.classList.toggle("short", left <= 10);
}

async function press(button) {
  if (sending || Date.now() - tappedAt < DOUBLE_TAP) return;
  if (button.hasAttribute("aria-disabled")) return note(byId("hand").dataset.why);
  const body = new URLSearchParams(new FormData(form));
  if (button.name) body.set(button.name, button.value);
  [sending, tappedAt] = [true, Date.now()];
  button.classList.add("sending");
  try {
    await line.send(button.getAttribute("formaction") || form.action, body);
  } finally {
    sending = false;
    button.classList.remove("sending");
  }
}

form.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (!button) return;
  byKeyboard = event.detail === 0;
  if ("inPlace" in button.dataset) {
    event.preventDefault();
    press(button);
  } else if (button.id === "next-hand" && Date.now() - tappedAt > DOUBLE_TAP) {
    tappedAt = Date.now();
    reel.next();
  }
});

document.addEventListener("keydown", (event) => {
  // In turn, the keys pass over the cards that cannot be played.
  const stops = playable().length ? playable() : cards();
  const all = cards().filter((card) => stops.includes(card) || card === document.activeElement);
  const at = all.indexOf(document.activeElement);
  if (event.altKey || (at < 0 && document.activeElement !== document.body)) return;
  const ends = at < 0 ? {} : { Home: all.indexOf(stops[0]), End: all.indexOf(stops[stops.length - 1]) };
  const target = { ArrowLeft: Math.max(at, 0) - 1, ArrowRight: at + 1, ...ends }[event.key];
  if (target === undefined || !all.length) return;
  event.preventDefault();
  byKeyboard = true;
  all[(target + all.length) % all.length].focus();
});

setInterval(tick, 500);
tick();
markTitle();
reveal(byId("hand")); // on a short screen, the site's header gives way to the cards
line.start();
