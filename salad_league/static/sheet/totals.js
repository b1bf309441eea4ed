// Keeps an other game's totals while they are typed, so that a reload loses none.
import { Store } from "./store.js";

const store = new Store("totals");
const form = document.getElementById("totals");
const boxes = form ? [...form.querySelectorAll("[data-signed]")] : [];
// Totals that were typed for other players, or before a result came in, are not brought back.
const sheet = form && `${location.pathname}:${form.elements.version.value}`;
const draft = store.get("draft");

if (form) {
  form.addEventListener("input", () => store.set("draft", { sheet, typed: boxes.map((box) => box.value) }));
  if (draft && draft.sheet === sheet && form.dataset.guard !== "unsaved") {
    boxes.forEach((box, seat) => (box.value = draft.typed[seat]));
    boxes[0].dispatchEvent(new Event("input", { bubbles: true }));
    form.closest("details").open = true;
  }
}
