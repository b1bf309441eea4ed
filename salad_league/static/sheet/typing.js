// Typing a count: digits move to its button, and Enter presses that as it would any other.

export function followDigits(root) {
  let typed = "";
  root.addEventListener("focusout", () => (typed = ""));
  root.addEventListener("keydown", (event) => {
    const keys = root.querySelectorAll(".numbers button");
    const isShortcut = event.ctrlKey || event.altKey || event.metaKey;
    if (!keys.length || isShortcut || !/^\d$/.test(event.key)) return;
    event.preventDefault();
    const digits = typed + event.key;
    const key = keys[Number(digits)];
    // A count that is not on offer picks nothing, so that Enter cannot take a part of it.
    (key || root.querySelector("#question")).focus();
    typed = key ? digits : "";
  });
}
