// The page that starts a score pad lists those that this device has kept.
import { h } from "./dom.js";
import { keepCopy } from "./offline.js";
import { recentPads } from "./recent-pads.js";
import { listed, say } from "./words.js";

function row(pad) {
  const day = new Date(pad.opened).toLocaleDateString(document.documentElement.lang, {
    year: "numeric",
    month: "short",
    day: "numeric",
  });
  return h("li", {},
    h("a", { class: "grow", href: pad.path }, listed(pad.players)),
    h("small", {}, say("progress", { ...pad, day })));
}

keepCopy();

const [section, pads] = [document.getElementById("recent"), recentPads()];
if (section && pads.length) {
  section.querySelector("ul").append(...pads.map(row));
  section.hidden = false;
}

// Back from the game that follows should find a fresh form, not the refusal that came before it.
if (document.querySelector("form[data-refused]")) {
  history.replaceState(null, "", location.href);
  addEventListener("pageshow", ({ persisted }) => persisted && location.replace(location.href));
}
