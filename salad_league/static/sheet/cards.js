// Cards as players know them: 10♥, a whole suit as 2–A♣, and a rank in every suit as Q.
import { h } from "./dom.js";
import { say } from "./words.js";

const SUITS = { C: "♣", D: "♦", H: "♥", S: "♠" };
const RANKS = [..."23456789TJQKA"];

function face(rank, suit = "") {
  const shown = rank.replace("T", "10");
  const spoken = "JQKA".includes(rank) ? say(`rank-${rank}`) : shown;
  const label = suit ? say(`suit-${suit}`, { rank: spoken }) : spoken;
  const attributes = { class: `card-face suit-${suit.toLowerCase()}`, role: "img" };
  return [h("span", { ...attributes, "aria-label": label }, shown, SUITS[suit]), " "];
}

/** Takes the whole `run` out of `cards`, if it is there. */
function take(cards, run) {
  if (!run.every((card) => cards.includes(card))) return false;
  for (const card of run) cards.splice(cards.indexOf(card), 1);
  return true;
}

export function faces(named, { byRank = false } = {}) {
  const [left, shown, suits] = [[...named], [], Object.keys(SUITS)];
  for (const suit of suits) {
    while (take(left, RANKS.map((rank) => rank + suit))) shown.push(face("2–A", suit));
  }
  for (const rank of byRank && left.length > suits.length ? RANKS : []) {
    if (take(left, suits.map((suit) => rank + suit))) shown.push(face(rank));
  }
  return [shown, left.map(([rank, suit]) => face(rank, suit))];
}

export const stakeFaces = (stake) => faces(new Set(stake.cards), { byRank: true });
