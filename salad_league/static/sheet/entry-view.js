// Entering a hand, one category at a time.
import { stakeFaces } from "./cards.js";
import { button, h } from "./dom.js";
import { actions, handTitle, notice, playerTable, sweeps } from "./parts.js";
import { handPoints, sum } from "./scoring.js";
import { say } from "./words.js";

export function entryView(sheet, act) {
  const { draft } = sheet;
  const { hand, stake, steps } = draft;
  const step = say("step", { step: steps.indexOf(stake) + 1, steps: steps.length });
  return h("section", { id: "entry", "aria-labelledby": "here" },
    h("h2", { id: "here", tabindex: -1 },
      steps.length > 1 ? [h("small", {}, handTitle(hand), " · ", step), stake.name] : handTitle(hand),
      " ", h("span", { class: "faces" }, stakeFaces(stake))),
    stake.items === 1 ? whoTookIt(draft, act) : howMany(draft, act),
    verdict(draft),
    onward(draft, act),
    warnings(sheet, draft),
    steps.length > 1 && draft.isComplete && summary(draft),
    steps.length > 1 && categories(draft, act),
    actions(
      draft.tapped(stake).some((count) => count !== null) &&
        button(say("clear"), () => act.edit((it) => it.clear(), "here"), { class: "quiet" }),
      button(say("leave"), act.leave, { class: "quiet" })));
}

function whoTookIt(draft, act) {
  const { stake } = draft;
  const choice = (name, seat) => {
    const chosen = draft.row(stake)[seat] === 1;
    const onclick = () => act.edit((it) => it.giveTo(seat), "onward");
    const disabled = draft.most(stake, seat) === 0;
    return h("button", { type: "button", "aria-pressed": String(chosen), disabled, onclick },
      h("span", {}, name), h("b", { "aria-hidden": "true" }, chosen && "✓"));
  };
  return [
    h("p", { id: "question" }, say("who-took")),
    h("div", { id: "takers", class: "takers", role: "group", "aria-labelledby": "question" },
      draft.players.map(choice)),
  ];
}

function howMany(draft, act) {
  const row = draft.row(draft.stake);
  const player = (name, seat) => {
    const attributes = {
      type: "button",
      "aria-current": seat === draft.seat && "true",
      "aria-label": say(row[seat] === null ? "no-count" : "has-count", { name, count: row[seat] }),
      onclick: () => act.edit((it) => it.ask(seat), "question"),
    };
    return h("button", attributes, h("span", {}, name), h("b", {}, row[seat] === null ? "–" : row[seat]));
  };
  return [
    h("div", { id: "takers", class: "takers" }, draft.players.map(player)),
    draft.seat >= 0 && numbers(draft, act),
  ];
}

function numbers(draft, act) {
  const { stake, seat } = draft;
  const key = (_, number) => {
    const onclick = () => act.edit((it) => it.count(number), "question");
    return h("button", { type: "button", onclick }, number);
  };
  const left = draft.left(stake);
  return h("div", { id: "asking" },
    h("p", { id: "question", tabindex: -1 },
      say("how-many", { name: draft.players[seat] }),
      left > 0 && h("small", {}, say("left", { left, items: stake.items }))),
    h("div", { class: "numbers", role: "group", "aria-labelledby": "question" },
      Array.from({ length: draft.highestOffered + 1 }, key)));
}

/** What is off, or a sweep, once every seat has a count. */
function verdict(draft) {
  const { stake, players } = draft;
  const [row, overfull] = [draft.row(stake), draft.overfull(stake)];
  const fault = (text) => notice("error", { id: "verdict", tabindex: -1 }, text);
  if (overfull >= 0) {
    const tricks = draft.row(draft.tricks)[overfull];
    return fault(say("overfull", { name: players[overfull], count: row[overfull], tricks }));
  }
  if (row.includes(null)) return null;
  if (draft.left(stake)) return fault(say("wrong-sum", { sum: sum(row), items: stake.items }));
  const [sweep] = sweeps(players, [stake], draft.counts);
  return sweep && notice("warning", { id: "verdict", tabindex: -1 }, sweep);
}

function onward(draft, act) {
  const { stake, steps } = draft;
  const step = steps.indexOf(stake);
  const next = steps[step + 1] || steps.find((other) => !draft.isRight(other));
  const goTo = (target) => () => act.edit((it) => it.goTo(target), "here");
  const main = { id: "onward", class: "primary grow" };
  const right = draft.isRight(stake);
  return h("div", { id: "moves", class: "actions" },
    step > 0 && button(say("back"), goTo(step - 1), { id: "back" }),
    right && next && button(say("next", next), goTo(steps.indexOf(next)), main),
    draft.isComplete && button(say("save"), act.save, next ? { class: "grow" } : main));
}

/** These stand below the buttons, so that news never moves one from under a finger. */
function warnings(sheet, draft) {
  const { shown, refused } = sheet.hand(draft.hand.number);
  return [
    refused && notice("error", {}, refused.refusal),
    sheet.isClosed || (shown && shown.by_desk)
      ? notice("warning", {}, say("goes-to-desk"))
      : sheet.isOvertaken(draft.kept) && notice("warning", {}, say("overtaken")),
  ];
}

function summary({ players, hand, counts }) {
  return playerTable(players, [[say("points"), handPoints(players, hand, counts)]]);
}

function categories(draft, act) {
  const jump = (stake, step) =>
    button(
      draft.isRight(stake) ? say("step-done", stake) : stake.name,
      () => act.edit((it) => it.goTo(step), "here"));
  return h("details", { id: "categories" },
    h("summary", {}, say("categories")), actions(draft.steps.map(jump)));
}
