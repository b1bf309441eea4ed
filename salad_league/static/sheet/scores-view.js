// The hand to be played, the totals, and every hand so far.
import { faces, stakeFaces } from "./cards.js";
import { button, h } from "./dom.js";
import { badge, handTitle, playerTable, sweeps, taken } from "./parts.js";
import { placeOf } from "./scoring.js";
import { listed, say } from "./words.js";

export function nextHandView(sheet, act) {
  const { nextHand: hand, players, state } = sheet;
  const { packs, cards_each: cards, removed } = state.deck;
  const [dealer, leader] = [players[hand.dealer], players[(hand.dealer + 1) % players.length]];
  const { sweep } = hand.stakes.find((stake) => stake.sweep !== null) || {};
  const avoid = (stake) =>
    h("li", {},
      h("b", {}, stake.name), " ", stakeFaces(stake),
      h("span", { class: "cost" }, say(stake.items === 1 ? "costs" : "each-costs", stake)));
  return h("section", { id: "next-hand", class: "panel next-step" },
    h("h2", { id: "here", tabindex: -1 },
      h("span", { class: "eyebrow" }, say("hand-of", { ...hand, hands: state.hands.length })),
      " ", hand.name),
    h("p", {}, say("deals", { dealer, leader, cards })),
    (packs > 1 || removed.length > 0) &&
      h("p", {},
        packs > 1 && [say("packs", { packs }), " "],
        removed.length > 0 && [say("take-out"), " ", faces(removed)]),
    h("h3", { class: "eyebrow" }, say("avoid")),
    h("ul", { class: "avoid" }, hand.stakes.filter((stake) => stake.items > 0).map(avoid)),
    sweep !== undefined && h("p", {}, say("sweep-rule", { sweep })),
    button(say(sheet.hasDraft(hand.number) ? "resume" : "enter"), () => act.begin(hand.number), {
      class: "primary",
    }));
}

export function totalsView(sheet) {
  const { players, totals, hands, state } = sheet;
  const latest = hands.filter((hand) => hand.shown).pop();
  if (!latest && !state.result) return null;
  const over = Boolean(state.result) || hands.every((hand) => hand.shown);
  const columns = [[say("total"), totals]];
  const order = [...players.keys()];
  if (over) order.sort((one, other) => totals[one] - totals[other]);
  else columns.unshift([say("hand-number", latest), latest.shown.points]);
  const name = (seat) => {
    const place = placeOf(totals[seat], totals);
    return h("span", { class: "placed" },
      over && [h("span", { class: `rank rank-${place}` }, place), " "], players[seat]);
  };
  return h("section", { id: "totals" },
    h("h2", {}, say(over ? "final-totals" : "totals")),
    playerTable(players, columns, { order, name }));
}

export function handsView(sheet, act) {
  return h("section", { id: "hands" },
    h("h2", {}, say("hands")), sheet.hands.map((hand) => handView(sheet, hand, act)));
}

function handView(sheet, hand, act) {
  const { players, state } = sheet;
  const label = say(hand.shown || hand.refused ? "change-hand" : "enter-hand", hand);
  return h("details", { id: `hand-${hand.number}`, class: "panel" },
    h("summary", {}, handTitle(hand), " ", mark(hand)),
    h("p", {}, say("dealer", { name: players[hand.dealer] })),
    hand.shown && written(players, hand),
    state.status !== "void" && h("p", {}, button(label, () => act.begin(hand.number))));
}

function mark(hand) {
  if (hand.refused) return badge(say("mark-refused"), "refused");
  if (hand.waiting) return badge(say("mark-waiting"), "gold");
  return hand.shown && badge(say(hand.shown.by_desk ? "mark-desk" : "mark-saved"), "confirmed");
}

function written(players, { stakes, shown: { writing, points } }) {
  const took = (seat) => listed(taken(stakes, writing.counts, seat));
  const name = (seat) => [players[seat], h("small", {}, took(seat))];
  return [
    playerTable(players, [[say("points"), points]], { name }),
    sweeps(players, stakes, writing.counts).map((sentence) => h("p", {}, sentence)),
    "revoke" in writing && h("p", {}, say("revoke", { name: players[writing.revoke] })),
  ];
}
