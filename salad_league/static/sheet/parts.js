// Pieces that several views share.
import { h } from "./dom.js";
import { sweeper } from "./scoring.js";
import { say } from "./words.js";

export const notice = (tone, attributes, ...content) =>
  h("div", { class: `notice ${tone}`, ...attributes }, h("div", { class: "grow" }, content));

export const actions = (...buttons) => h("div", { class: "actions" }, buttons);

export const badge = (text, tone = "") => h("span", { class: `badge ${tone}` }, text);

export const handTitle = (hand) => say("hand-title", hand);

/** A row for each player and a column for each [heading, cells], so that any table fits a phone. */
export function playerTable(players, columns, { id, order = [...players.keys()], name } = {}) {
  const headings = columns.map(([text]) => h("th", { scope: "col", class: "number" }, text));
  const row = (seat) =>
    h("tr", {},
      h("th", { scope: "row" }, name ? name(seat) : players[seat]),
      columns.map(([, cells]) => h("td", { class: "number" }, cells[seat])));
  return h("table", { id, class: "by-player" },
    h("thead", {}, h("tr", {}, h("th", { scope: "col" }, say("player")), headings)),
    h("tbody", {}, order.map(row)));
}

/** A sentence for each of the stakes that somebody swept. */
export function sweeps(players, stakes, counts = {}) {
  return stakes.flatMap((stake) => {
    const player = players[sweeper(stake, counts[stake.key] || [])];
    return player === undefined ? [] : [say("sweep", { ...stake, player })];
  });
}

/** What a seat took, in words: "Hearts 3, Queens 1". */
export function taken(stakes, counts, seat) {
  return stakes
    .filter((stake) => counts && counts[stake.key] && counts[stake.key][seat])
    .map((stake) => say("taken", { name: stake.name, count: counts[stake.key][seat] }));
}
