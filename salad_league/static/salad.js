// Small conveniences. Every page works without them.
"use strict";

const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().trim();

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
  const sum = typed.reduce((total, input) => total + (Number(input.value) || 0), 0);
  group.querySelector("[data-so-far]").textContent = sum;
  group.dataset.state = sum === Number(group.dataset.sum) ? "right" : typed.length ? "off" : "";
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

let unsaved = false;

document.addEventListener("input", ({ target }) => {
  if (target.dataset.filter) filter(target);
  if (target.closest("[data-sum]")) tally(target.closest("[data-sum]"));
  if (target.closest("[data-guard]")) unsaved = true;
});

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (!button) return;
  if (button.dataset.confirm && !confirm(button.dataset.confirm)) event.preventDefault();
  if (button.dataset.copy) copy(button);
  if ("dismiss" in button.dataset) button.parentElement.remove();
});

// A second tap on a slow network does not send a form twice.
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.hasAttribute("hx-post")) return;
  if (Date.now() - Number(form.dataset.sentAt ?? 0) < 4000) event.preventDefault();
  else form.dataset.sentAt = Date.now();
  unsaved = false;
});

window.addEventListener("beforeunload", (event) => {
  if (unsaved) event.preventDefault();
});

window.addEventListener("pageshow", () => {
  all("form").forEach((form) => delete form.dataset.sentAt);
  all("[data-sum]").forEach(tally);
  all("[data-filter]").forEach(filter);
});

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  const polling = detail.requestConfig.verb === "get";
  document.getElementById(polling ? "offline" : "not-sent").hidden = Boolean(detail.successful);
  if (detail.successful && !polling) {
    const search = document.getElementById(detail.requestConfig.elt.dataset.clears);
    if (search?.value) {
      search.value = "";
      search.focus({ preventScroll: true });
    }
  }
  all("[data-filter]").forEach(filter);
});

guessTimeZone();
document.querySelector("[data-focus]")?.focus();
