// What needs the table's attention: refusals, disputes, and word from the desk.
import { button, h } from "./dom.js";
import { actions, handTitle, notice, playerTable, taken } from "./parts.js";
import { countsOf } from "./scoring.js";
import { overtakenView, strandedView } from "./unsent-view.js";
import { say } from "./words.js";

export function troubleView(sheet, act) {
  const settled = sheet.waitingOf("settle").map((action) => action.dispute);
  const disputes = sheet.state.disputes.filter(({ id }) => !settled.includes(id));
  const panel = (first) =>
    first.for_desk
      ? atTheDesk(sheet, disputes.filter((each) => each.case === first.id))
      : conflict(sheet, first, act);
  return h("div", { id: "trouble" },
    strandedView(sheet, act),
    sheet.outbox.refused.map((entry) => refusal(sheet, entry, act)),
    disputes.filter((each) => each.case === each.id).map(panel),
    sheet.state.notices.map((sentence) => notice("", {}, sentence)),
    sheet.overtaken.all().map((kept) => overtakenView(sheet, kept, act)));
}

function refusal(sheet, { action, refusal: message }, act) {
  const hand = sheet.hand(action.hand);
  return notice("error", { id: `refused-${action.key}` },
    h("p", {}, h("b", {}, hand ? say("hand-refused", hand) : say("refused")), " ", message),
    action.note && h("p", {}, h("q", {}, action.note)),
    actions(
      hand && button(say("mend", hand), () => act.begin(hand.number), { class: "primary" }),
      hand
        ? button(say("discard"), () => act.discard(() => sheet.outbox.remove(action.key)))
        : button(say("dismiss"), () => act.dismiss(action.key))));
}

function conflict(sheet, dispute, act) {
  const { version } = sheet.state;
  const settle = (accept) => () => act.send({ kind: "settle", dispute: dispute.id, accept, version });
  return h("section", { id: `dispute-${dispute.id}`, class: "panel conflict" },
    h("h2", { class: "small" }, say("conflict", sheet.hand(dispute.hand))),
    h("p", {}, say("conflict-help")),
    versions(sheet, dispute, say("first"), say("second")),
    actions(button(say("keep-first"), settle(false)), button(say("keep-second"), settle(true))));
}

/** One dispute, or the late hands that the desk decides on together. */
function atTheDesk(sheet, disputes) {
  const [dispute] = disputes;
  const hand = sheet.hand(dispute.hand);
  return h("section", { id: `dispute-${dispute.id}`, class: "panel conflict" },
    h("h2", { class: "small" }, say("with-desk")),
    dispute.note && h("p", {}, h("q", {}, dispute.note)),
    hand && h("p", {}, say("with-desk-help")),
    hand && disputes.map((each) =>
      h("details", { open: disputes.length === 1 && "" },
        h("summary", {}, handTitle(sheet.hand(each.hand))),
        versions(sheet, each, say("on-sheet"), say("sent-later")))),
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
