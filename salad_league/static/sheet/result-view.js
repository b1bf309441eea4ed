// The end of the game: who won, who is to confirm it, and how to object.
import { button, h } from "./dom.js";
import { actions } from "./parts.js";
import { listed, say } from "./words.js";

const NOTE_LENGTH = 500;
const FREE_TO_LEAVE = ["confirmed", "void", "desk", "tablemate"]; // nothing waits on this phone

export function resultView(sheet, act) {
  const stage = stageOf(sheet);
  const { players, totals } = sheet;
  const winners = players.filter((_, seat) => totals[seat] === Math.min(...totals));
  const decided = !["void", "unfinished"].includes(stage);
  const won = say(winners.length > 1 ? "winners" : "winner", { names: listed(winners) });
  return h("section", { id: "result", class: "panel next-step" },
    h("h2", { id: "here", tabindex: -1 }, decided ? won : say("no-result")),
    h("p", {}, say(`stage-${stage}`)),
    stage === "pad" && h("a", { class: "button primary", href: act.againUrl }, say("again")),
    act.nightUrl && FREE_TO_LEAVE.includes(stage) &&
      h("a", { class: "button primary", href: act.nightUrl }, say("night")));
}

function stageOf(sheet) {
  const { status, is_pad, confirmation, result, disputes } = sheet.state;
  if (status === "void") return "void";
  if (sheet.isClosed) return "confirmed";
  if (sheet.hands.some((hand) => hand.refused)) return "unfinished";
  if (sheet.waitingOf("hand").length || sheet.waitingOf("confirm").length) return "unsent";
  if (disputes.length) return "disputed";
  if (is_pad) return "pad";
  if (confirmation !== "tablemate") return "desk";
  return result && result.may_confirm ? "yours" : "tablemate";
}

/** Follows the totals, which are to be read first. */
export function confirmView(sheet, act) {
  if (stageOf(sheet) !== "yours") return null;
  const { my_seat: mine, result, players } = sheet.state;
  const confirm = (label, seat, attributes) =>
    button(label, () => act.send({ kind: "confirm", seat, revision: result.revision }), attributes);
  const asPlayer = (name, seat) =>
    seat !== result.sent_by_seat && confirm(say("confirm-as", { name }), seat);
  return h("section", { id: "confirm", class: "panel accent" },
    h("h2", { class: "small" }, say("is-it-right")),
    actions(
      mine === null ? players.map(asPlayer) : confirm(say("confirm"), mine, { class: "primary" })));
}

export function objectionView(sheet, act) {
  const { is_pad, result } = sheet.state;
  if (is_pad || !result) return null;
  const send = () => {
    const field = document.getElementById("note");
    field.value = field.value.trim();
    if (!field.reportValidity()) return;
    const note = field.value;
    field.value = "";
    field.closest("details").open = false;
    act.send({ kind: "dispute", note });
  };
  return h("div", { id: "objection" },
    h("details", { class: "panel" },
      h("summary", {}, say("object")),
      h("div", { class: "field" },
        h("label", { for: "note" }, say("what-is-wrong")),
        h("textarea", { id: "note", rows: 3, required: "", maxlength: NOTE_LENGTH })),
      h("p", {}, button(say("tell-desk"), send))),
    sheet.waitingOf("dispute").map(({ note }) => h("p", {}, say("note-waiting", { note }))));
}
