// What never reached a sheet that is gone, so that it can be copied or shown to the desk.
import { h } from "./dom.js";
import { handTitle, playerTable, taken } from "./parts.js";
import { handPoints } from "./scoring.js";
import { listed, say } from "./words.js";

export function unsentView(sheet) {
  const { players, unsent } = sheet;
  if (!unsent.length) return null;
  const entry = ({ hand: number, writing, tapped, note }) => {
    if (note) return h("p", {}, h("q", {}, note));
    const hand = sheet.hand(number);
    const counts = writing ? writing.counts : tapped;
    const name = (seat) => [players[seat], h("small", {}, listed(taken(hand.stakes, counts, seat)))];
    const points = writing ? handPoints(players, hand, counts) : players.map(() => "–");
    return [
      h("h3", {}, handTitle(hand), !writing && h("small", {}, say("half-entered"))),
      playerTable(players, [[say("points"), points]], { name }),
    ];
  };
  return h("section", { id: "unsent" },
    h("h2", {}, say("unsent")), h("p", {}, say("unsent-help")), unsent.map(entry));
}
