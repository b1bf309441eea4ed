// A double tap counts once: its second half would answer whatever the first had brought up.
import { h } from "./dom.js";

const MOMENT = 450;

/** Covers the spot of a tap for a moment. The rest of the page, and the keyboard, go on working. */
export function ignoreRepeatTaps(root) {
  const cover = ({ target, detail, clientX, clientY }) => {
    const byKeyboard = detail === 0;
    if (byKeyboard || !target.closest("button")) return;
    const spot = h("div", { class: "just-tapped" });
    Object.assign(spot.style, { left: `${clientX}px`, top: `${clientY}px` });
    // This keeps the focus, and stops a phone from handing the tap to the nearest button.
    spot.onmousedown = spot.onclick = (event) => event.preventDefault();
    document.body.append(spot);
    setTimeout(() => spot.remove(), MOMENT);
  };
  root.addEventListener("click", cover, { capture: true });
}
