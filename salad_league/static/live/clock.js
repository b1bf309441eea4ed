// Ticks every round clock on the page by the server's time, whatever the device believes.

const DATE_HEADER_LAG = 2000; // it is rounded down, and written once a second

/** The server's time less the device's. */
let offset = null;

/** A page says when it was drawn, and that cannot be in the future. */
export function learnFromPage(arrivedAt) {
  const clock = document.querySelector("[data-clock]");
  const least = offset === null ? -Infinity : offset;
  if (clock) offset = Math.max(least, Date.parse(clock.dataset.now) - arrivedAt);
  tick();
}

/** Any answer corrects a page that came from a cache, or a device whose time has been changed. */
export function learnFromAnswer(answer, askedAt) {
  const date = Date.parse(answer.headers.get("Date"));
  if (Number.isNaN(date)) return;
  const [least, most] = [date - Date.now(), date + DATE_HEADER_LAG - askedAt];
  if (offset === null || offset < least || offset > most) offset = least;
}

export function tick() {
  for (const clock of document.querySelectorAll("[data-clock=running]")) {
    if (offset === null) return;
    const left = Math.ceil((Date.parse(clock.dataset.ends) - Date.now() - offset) / 1000);
    const [minutes, seconds] = [Math.floor(Math.abs(left) / 60), Math.abs(left) % 60];
    const text = `${left < 0 ? "+" : ""}${minutes}:${String(seconds).padStart(2, "0")}`;
    const face = clock.querySelector(".clock-face");
    if (face.textContent !== text) face.textContent = text;
    clock.toggleAttribute("data-over", left <= 0);
  }
}

const [load] = performance.getEntriesByType("navigation");
learnFromPage(Date.now() - (load ? performance.now() - load.responseStart : 0));
setInterval(tick, 200);
