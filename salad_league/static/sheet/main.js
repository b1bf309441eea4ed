// The score sheet at the table: joins the sheet, the network and the views.
import { reveal } from "../live/reveal.js";
import { Stream } from "../live/stream.js";
import { holdBack, onBack } from "./back.js";
import { draw, h } from "./dom.js";
import { entryView } from "./entry-view.js";
import { firstState, keepCopy, reloadForUpgrade, rememberState, survivesReload } from "./offline.js";
import { notice } from "./parts.js";
import { rememberPad } from "./recent-pads.js";
import { confirmView, objectionView, resultView } from "./result-view.js";
import { handsView, nextHandView, totalsView } from "./scores-view.js";
import { Sheet } from "./sheet.js";
import { deviceId, keepsEverything } from "./store.js";
import { Sync } from "./sync.js";
import { ignoreRepeatTaps } from "./taps.js";
import { troubleView } from "./trouble-view.js";
import { followDigits } from "./typing.js";
import { unsentView } from "./unsent-view.js";
import { say } from "./words.js";

const byId = (id) => document.getElementById(id);
const root = byId("table-sheet");
const { syncUrl, path, againUrl, nightUrl, codeUrl, release } = root.dataset;
const first = firstState(path, JSON.parse(byId("state").textContent));
let oldSince = first.time; // until the server answers a page that came from the worker's copy
const sheet = new Sheet(path, first.state);
const { outbox } = sheet;
const sync = new Sync({ url: syncUrl, device: deviceId(), outbox, onReply, onSettled });

/** All that a tap can do. */
const act = {
  againUrl,
  nightUrl,
  begin(number) {
    sheet.begin(number);
    holdBack();
    show("here");
  },
  resume(number) {
    sheet.resume(number);
    holdBack();
    show("here");
  },
  edit(change, focus) {
    change(sheet.draft);
    sheet.keepDraft();
    show(focus, "verdict", "onward");
  },
  leave() {
    sheet.leaveDraft();
    show("here");
  },
  save() {
    sheet.saveDraft();
    show("here");
    sync.now();
  },
  send(action) {
    outbox.add(action);
    show("here");
    sync.now();
  },
  discard(remove) {
    if (confirm(say("sure-to-discard"))) remove();
    show("here");
  },
  dismiss(key) {
    outbox.remove(key);
    show("here");
  },
};

function onReply({ answers, state }) {
  if (oldSince) sheet.state = state; // even a lower version, as after a restored backup
  oldSince = null;
  sheet.learn(state, answers);
  rememberState(path, sheet.state);
  outbox.store.tellOtherTabs(state);
  if (state.is_pad) rememberPad(path, state);
  for (const { outcome, message } of answers) {
    byId("spoken").textContent = outcome === "to_desk" ? say("with-desk") : message;
  }
}

function onSettled() {
  render();
  if (sync.link !== "up") return;
  keepCopy();
  if (sync.release && sync.release !== release && isIdle()) reloadForUpgrade();
}

/** Whether a reload would interrupt nobody, and strand nothing if the wifi went just then. */
function isIdle() {
  const isTyping = byId("note") && byId("note").value;
  return !sheet.open && !outbox.waiting.length && keepsEverything() && !isTyping;
}

/** Draws the page and moves to the first of these parts that is on it. */
function show(...ids) {
  render();
  const target = ids.map(byId).find(Boolean);
  if (target) target.focus({ preventScroll: true });
  // The numbers stay where they are from one player to the next, unless they are out of sight.
  if (target && target.id === "here") byId("top").scrollIntoView();
  else if (target && target.id === "question") reveal(target);
  else reveal(root.querySelector("#verdict, #moves"));
}

function render() {
  const waiting = outbox.waiting.length;
  const [tone, status] = statusOf(waiting);
  byId("status").className = `link-state ${tone}`;
  draw(byId("status"), new Text(say(status, { waiting })));
  sheet.keepState();
  if (sync.link === "gone") draw(root, gone());
  else draw(root, sheet.draft ? entryView(sheet, act) : overview(waiting));
}

function gone() {
  const why = sync.trouble.why === "taken_back" ? sync.trouble.message : say("gone");
  return [
    notice("error", { id: "gone", role: "alert" }, sheet.state.is_pad ? say("pad-gone") : why),
    h("p", {}, h("a", { class: "button", href: codeUrl }, say("other-code"))),
    unsentView(sheet),
  ];
}

function statusOf(waiting) {
  if (sync.link === "gone") return ["error", "status-gone"];
  if (waiting) return ["warning", "status-waiting"];
  if (outbox.refused.length) return ["error", "status-refused"];
  if (sheet.state.disputes.some((each) => !each.for_desk)) return ["warning", "status-conflict"];
  if (sync.link === "down" || oldSince) return ["warning", sync.trouble ? "status-trouble" : "status-offline"];
  return sheet.open ? ["open", "status-entering"] : ["", "status-saved"];
}

function whereKept() {
  if (!keepsEverything()) return "unkept";
  return sync.trouble ? "kept-in-trouble" : "kept";
}

function oldScores() {
  const parts = { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" };
  const when = new Date(oldSince).toLocaleString(document.documentElement.lang, parts);
  return notice("warning", { id: "old-scores" }, say("old-scores", { when }));
}

/** Says where unsent hands are, and warns if this page could not be loaded again. */
function offlineView(waiting) {
  if (sync.link !== "down") return null;
  const warns = !survivesReload() && keepsEverything();
  return (warns || waiting > 0) && notice("warning", { id: "kept" },
    warns && h("b", {}, say("no-reload"), " "), waiting > 0 && say(whereKept()));
}

function overview(waiting) {
  return [
    oldSince && oldScores(),
    troubleView(sheet, act),
    sheet.nextHand ? nextHandView(sheet, act) : resultView(sheet, act),
    sync.trouble && notice("error", { id: "site-trouble" }, sync.trouble.message),
    offlineView(waiting),
    totalsView(sheet),
    confirmView(sheet, act),
    objectionView(sheet, act),
    handsView(sheet, act),
  ];
}

outbox.store.onChange((state) => {
  if (state) sheet.learn(state);
  render();
});

addEventListener("beforeunload", (event) => {
  if (!keepsEverything() && (sheet.open || outbox.entries.length)) event.preventDefault();
});

onBack({ isInHand: () => sheet.open && sync.link !== "gone", leave: act.leave });
if (sheet.open) holdBack();
if (sheet.state.is_pad) rememberPad(path, sheet.state); // the first reply may never come
ignoreRepeatTaps(root);
followDigits(root);
render();
sync.start();
new Stream({ address: () => root.dataset.stream, onChange: () => sync.hearOfChange() }).start();
