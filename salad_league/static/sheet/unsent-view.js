// What only this phone holds, by name, so that it can be copied or shown to the desk.
import { button, h } from "./dom.js";
import { actions, handTitle, playerTable, taken } from "./parts.js";
import { handPoints } from "./scoring.js";
import { listed, say } from "./words.js";

/** One of the sheet's `unsent`: a note, or a hand with the names that it was entered under. */
function heldView({ note, players, hand, counts, finished }) {
  if (note) return h("p", {}, h("q", {}, note));
  const name = (seat) => [players[seat], h("small", {}, listed(taken(hand.stakes, counts, seat)))];
  const points = finished ? handPoints(players, hand, counts) : players.map(() => "–");
  return [
    h("h3", {}, handTitle(hand), !finished && h("small", {}, say("half-entered"))),
    playerTable(players, [[say("points"), points]], { name }),
  ];
}

/** All of it, for a sheet that is gone. */
export function unsentView({ unsent }) {
  if (!unsent.length) return null;
  return h("section", { id: "unsent" },
    h("h2", {}, say("unsent")), h("p", {}, say("unsent-help")), unsent.map(heldView));
}

/** The hands that were entered before someone came or left. */
export function strandedView(sheet, act) {
  const held = sheet.stranded.all().sort((a, b) => a.hand.number - b.hand.number);
  if (!held.length) return null;
  const discard = () => act.discard(() => held.forEach(({ key }) => sheet.stranded.remove(key)));
  return h("section", { id: "stranded", class: "panel attention" },
    h("h2", { class: "small" }, say("stranded")), h("p", {}, say("stranded-help")),
    held.map(heldView), actions(button(say("discard"), discard)));
}

/** A draft of a hand that has been saved from elsewhere since. */
export function overtakenView(sheet, kept, act) {
  const { hand } = kept.table;
  return h("section", { id: `draft-${kept.hand}`, class: "panel" },
    h("p", {}, say("draft-overtaken", hand)),
    h("details", {}, h("summary", {}, say("draft-shown")), heldView(sheet.readable(kept))),
    actions(
      button(say("draft-resume"), () => act.resume(kept.hand)),
      button(say("discard"), () => act.discard(() => sheet.overtaken.remove(kept.hand)))));
}
