// What needs the table's attention: refusals, disputes, and word from the desk.
import { button, h } from "./dom.js";
import { actions, handTitle, notice, playerTable, taken } from "./parts.js";
import { countsOf } from "./scoring.js";
import { say } from "./words.js";

export function troubleView(sheet, act) {
  const settled = sheet.waitingOf("settle").map((action) => action.dispute);
  const disputes = sheet.state.disputes.filter(({ id }) => !settled.includes(id));
  return h("div", { id: "trouble" },
    sheet.outbox.refused.map((entry) => refusal(sheet, entry, act)),
    disputes.map((each) => (each.for_desk ? atTheDesk(sheet, each) : conflict(sheet, each, act))),
    sheet.state.notices.map((sentence) => notice("", {}, sentence)));
}

function refusal(sheet, { action, refusal: message }, act) {
  const hand = sheet.hand(action.hand);
  return notice("error", { id: `refused-${action.key}` },
    h("p", {}, h("b", {}, hand ? say("hand-refused", hand) : say("refused")), " ", message),
    action.note && h("p", {}, h("q", {}, action.note)),
    actions(
      hand && button(say("mend", hand), () => act.begin(hand.number), { class: "primary" }),
      button(say(hand ? "discard" : "dismiss"), () => act.discard(action.key))));
}

function conflict(sheet, dispute, act) {
  const settle = (accept) => () => act.send({ kind: "settle", dispute: dispute.id, accept });
  return h("section", { id: `dispute-${dispute.id}`, class: "panel conflict" },
    h("h2", { class: "small" }, say("conflict", sheet.hand(dispute.hand))),
    h("p", {}, say("conflict-help")),
    versions(sheet, dispute, say("first"), say("second")),
    actions(button(say("keep-first"), settle(false)), button(say("keep-second"), settle(true))));
}

function atTheDesk(sheet, dispute) {
  const hand = sheet.hand(dispute.hand);
  return h("section", { id: `dispute-${dispute.id}`, class: "panel conflict" },
    h("h2", { class: "small" }, say("with-desk")),
    dispute.note && h("p", {}, h("q", {}, dispute.note)),
    hand && dispute.points && [
      h("p", {}, handTitle(hand), ". ", say("with-desk-help")),
      versions(sheet, dispute, say("on-sheet"), say("sent-later")),
    ],
    !hand && dispute.points && playerTable(sheet.players, [
      [say("on-sheet"), sheet.state.result ? sheet.state.result.totals : sheet.players.map(() => "–")],
      [say("other-totals"), dispute.points],
    ]));
}

/** Both versions side by side: their points, and the counts on which they differ. */
function versions(sheet, dispute, ...headings) {
  const { stakes, written } = sheet.hand(dispute.hand);
  const both = [written, dispute];
  const counts = (version) => countsOf(version && version.writing);
  const differing = (seat) =>
    stakes.filter(({ key }) => {
      const [one, other] = both.map((version) => (counts(version)[key] || [])[seat]);
      return one !== other;
    });
  const cells = (version) =>
    sheet.players.map((_, seat) => [
      h("b", {}, version ? version.points[seat] : "–"),
      taken(differing(seat), counts(version), seat).map((text) => h("small", {}, text)),
    ]);
  return playerTable(sheet.players, both.map((version, at) => [headings[at], cells(version)]));
}
