// The phone's Back button leads from a hand to the overview, and only from there off the sheet.

/** Puts a step in the browser's history for Back to take. One step serves every hand. */
export function holdBack() {
  if (history.state === "hand") return;
  history.scrollRestoration = "manual";
  history.replaceState("overview", "");
  history.pushState("hand", "");
}

export function onBack({ isInHand, leave }) {
  addEventListener("popstate", ({ state }) => {
    if (state !== "overview") return;
    if (isInHand()) leave();
    else history.back(); // the step was left by a hand that is over
  });
}
