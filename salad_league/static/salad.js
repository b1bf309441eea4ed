// Small conveniences. Every page works without them.
"use strict";

const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const MINUS = /^\s*[-\u2212\u2013]/;
const PLAIN = { ł: "l", ø: "o", đ: "d", ð: "d", ħ: "h", ı: "i", ŧ: "t", ŋ: "n", æ: "ae", œ: "oe", þ: "th", ß: "ss", ς: "σ" };
// Folds a name as name_key does on the server.
const plain = (text) =>
  text
    .replace(/[\u2018\u2019\u201b\u02b9\u02bb\u02bc\u2032\u00b4`]/g, "'")
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\u2010-\u2014\u2212]/g, "-")
    .replace(/[\u0300-\u036f\u00ad\u200b\u200e\u200f\u2060\ufeff]/g, "")
    .replace(/[^ -~]/g, (letter) => PLAIN[letter] || letter)
    .replace(/\s+/g, " ")
    .trim();

// Lists narrow as a name is typed.
function filter(input) {
  const list = document.getElementById(input.dataset.filter);
  const words = plain(input.value).split(/\s+/).filter(Boolean);
  list.classList.toggle("filtered", words.length > 0);
  for (const row of all("[data-name]", list)) {
    row.hidden = !words.every((word) => plain(row.dataset.name).includes(word));
  }
}

// A row of a sheet shows how much of its total is accounted for.
function tally(group) {
  const typed = all("input", group).filter((input) => input.value.trim() !== "");
  const sum = typed.reduce((total, input) => total + (Number(input.value.replace(MINUS, "-")) || 0), 0);
  group.querySelector("[data-so-far]").textContent = sum;
  const off = typed.length > 0 && !("varies" in group.dataset); // a sweep can change the sum
  group.dataset.state = sum === Number(group.dataset.sum) ? "right" : off ? "off" : "";
}

// Salad's rules and deck are asked for only while Salad is the game chosen.
function showSaladOnly(select) {
  for (const each of all("[data-salad-only]", select.form)) {
    (each.closest(".field") || each).hidden = select.value !== "";
  }
}

// A phone's number pad has no minus key, so a box that may be negative gets a button for it.
function addSignButton(input) {
  const box = Object.assign(document.createElement("span"), { className: "signed" });
  const button = Object.assign(document.createElement("button"), { type: "button", textContent: "±", tabIndex: -1 });
  button.setAttribute("aria-label", input.dataset.signed);
  button.addEventListener("click", () => {
    input.value = MINUS.test(input.value) ? input.value.replace(MINUS, "") : `-${input.value.trim()}`;
    input.dispatchEvent(new Event("input", { bubbles: true }));
    input.focus();
    input.setSelectionRange(input.value.length, input.value.length);
  });
  input.replaceWith(box);
  box.append(button, input);
}

function copy(button) {
  const source = document.getElementById(button.dataset.copy);
  source.select();
  // Browsers withhold navigator.clipboard over plain HTTP, which is what a hall laptop serves.
  if (document.execCommand("copy")) button.textContent = button.dataset.done;
}

function guessTimeZone() {
  const select = document.querySelector("[data-guess-time-zone=yes] [data-time-zone]");
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (select && [...select.options].some((option) => option.value === zone)) select.value = zone;
}

/** Asks here what the server would ask on a page, and sends the form without the question. */
function ask(button, event) {
  const { name, value } = button;
  if (!confirm(value)) return event.preventDefault();
  const [field = ["", ""]] = new URLSearchParams(name.slice("ask:".length));
  [button.name, button.value] = field;
  setTimeout(() => Object.assign(button, { name, value }));
}

let unsaved = Boolean(document.querySelector("[data-guard=unsaved]"));
let pressed = null; // the last button, which old browsers do not name when a form is sent

document.addEventListener("input", ({ target }) => {
  if (target.dataset.filter) filter(target);
  if (target.closest("[data-sum]")) tally(target.closest("[data-sum]"));
  if (target.closest("[data-guard]")) unsaved = true;
});

document.addEventListener("change", ({ target: { form } }) => {
  if (!form) return;
  all("[data-other-game]", form).forEach(showSaladOnly);
  const picked = all(":checked", form).length === Number(form.dataset.pick);
  if (picked || "sendOnChange" in form.dataset) form.submit();
});

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (!button) return;
  pressed = button;
  if (/^ask(:|$)/.test(button.name)) ask(button, event);
  if (button.dataset.copy) copy(button);
  if ("dismiss" in button.dataset) button.parentElement.remove();
});

// Of the folds that share a `data-fold`, one is open at a time. The `name` attribute would not do:
// Safari knows it only from 17.2, and it shuts a fold that htmx swaps in beside an open one.
document.addEventListener("toggle", closeOtherFolds, true);

function closeOtherFolds({ target }) {
  const name = target.open && target.dataset.fold;
  if (name) all(`[data-fold="${name}"]`).forEach((fold) => (fold.open = fold === target));
}

// A sheet is sent only once the site answers, or the browser's error page would replace it.
async function sendIfReachable(form, button) {
  const answer = await fetch("/livez", { cache: "no-store" }).catch(() => null);
  const reachable = Boolean(answer && answer.ok);
  document.getElementById("not-sent").hidden = reachable;
  if (!reachable) return;
  form.dataset.reachable = "yes";
  if (button && button.form === form) button.click();
  else form.submit();
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  // htmx does not run before iOS 13.4, where its forms are sent like any other.
  if ((window.htmx && form.hasAttribute("hx-post")) || event.defaultPrevented) return;
  if ("guard" in form.dataset && !form.dataset.reachable) {
    event.preventDefault();
    sendIfReachable(form, pressed);
    return;
  }
  delete form.dataset.reachable;
  // A second tap on a slow network does not send a form twice.
  if (Date.now() - Number(form.dataset.sentAt || 0) < 4000) event.preventDefault();
  else form.dataset.sentAt = Date.now();
  unsaved = false;
});

// The second click of a double click lands on whatever has taken the first one's place.
let lastClick = null;
document.addEventListener("input", () => (lastClick = null));
document.addEventListener("click", ignoreSecondClick, true);

function ignoreSecondClick(event) {
  const { detail, timeStamp, pageX, pageY } = event;
  const button = event.target.closest("button");
  if (!button || !button.form || button.type !== "submit" || !detail) return;
  // A touch screen does not count taps, so where rows move under the finger they are timed.
  const isSoon = "clears" in button.form.dataset && lastClick && timeStamp - lastClick.timeStamp < 500;
  if (detail > 1 || (isSoon && Math.hypot(pageX - lastClick.pageX, pageY - lastClick.pageY) < 16)) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else lastClick = { timeStamp, pageX, pageY };
}

// A tick that reloads its list puts the next person's button under a slow second click.
document.addEventListener("click", ignoreEcho, true);

function ignoreEcho(event) {
  if (!event.detail || !event.target.closest("[data-ticks] button")) return;
  const [at, x, y] = JSON.parse(sessionStorage.getItem("tick") || "[0, 0, 0]");
  const { clientX, clientY } = event;
  if (Date.now() - at < 1500 && Math.hypot(clientX - x, clientY - y) < 16) event.preventDefault();
  else sessionStorage.setItem("tick", JSON.stringify([Date.now(), clientX, clientY]));
}

window.addEventListener("beforeunload", (event) => {
  if (unsaved) event.preventDefault();
});

window.addEventListener("pageshow", () => {
  all("form").forEach((form) => delete form.dataset.sentAt);
  all("[data-sum]").forEach(tally);
  all("[data-other-game]").forEach(showSaladOnly);
  all("[data-filter]").forEach(filter);
});

/** Where the site says why it could not save, that takes the place of the general words. */
function explain({ responseText }) {
  const notice = document.getElementById("not-sent");
  if (!notice.dataset.general) notice.dataset.general = notice.textContent;
  const isExplained = responseText.startsWith('{"error"');
  notice.textContent = isExplained ? JSON.parse(responseText).error.message : notice.dataset.general;
}

// On a slow network the door's presses wait their turn. Each sends what was meant when it was made,
// and not the button or the name that htmx would find on the page by then.
["click", "submit"].forEach((kind) => document.addEventListener(kind, notePress, true));

function notePress(event) {
  const search = document.getElementById(event.target.dataset.clears);
  const button = event.type === "click" ? event.target : pressed;
  if (search && button) event.meant = { [button.name]: button.value, name: search.value };
  if (search === document.activeElement) search.select(); // so that the next name replaces this one
}

document.addEventListener("htmx:configRequest", ({ detail }) => {
  const { meant } = detail.triggeringEvent || {};
  if (!meant) return;
  detail.searched = meant.name;
  const sent = detail.formData;
  [...sent.keys()].forEach((name) => name === "csrfmiddlewaretoken" || sent.delete(name));
  Object.entries(meant).forEach(([name, value]) => sent.set(name, value));
});

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  const { verb, elt, searched } = detail.requestConfig;
  document.getElementById(verb === "get" ? "offline" : "not-sent").hidden = Boolean(detail.successful);
  if (verb !== "get") explain(detail.xhr);
  const search = document.getElementById(elt.dataset.clears);
  // On a slow network the next name may be half typed by now.
  if (detail.successful && searched && search.value === searched) {
    search.value = "";
    search.focus({ preventScroll: true });
  }
  all("[data-filter]").forEach(filter);
});

document.addEventListener("live:updated", () => all("[data-filter]").forEach(filter));

// Without htmx, a page that waits for background work loads itself again, unless it is in use.
const waiting = !window.htmx && document.querySelector("[hx-get]");
if (waiting) {
  const timer = setTimeout(() => location.replace(waiting.getAttribute("hx-get")), 4000);
  document.addEventListener("input", () => clearTimeout(timer));
}

// Signing out drops the copies of score sheets that were kept for use with no network.
all("[data-signs-out]").forEach((form) =>
  form.addEventListener("submit", () => {
    if (window.caches) caches.keys().then((names) => names.forEach((name) => caches.delete(name)));
  })
);

guessTimeZone();
all("[data-signed]").forEach(addSignButton);
all("[data-focus]").slice(0, 1).forEach((element) => element.focus());
