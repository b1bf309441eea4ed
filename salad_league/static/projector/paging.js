// Cuts a slide into screenfuls by laying it out on the stage and measuring.

const SIZES = [7, 6, 5.2, 4.5, 3.8]; // of a list's text; the last is the least that a hall can read
const FITS_ONE_SCREEN = 60; // no larger size is worth trying for a longer list

export function putOn(stage, page) {
  stage.textContent = "";
  stage.append(page);
}

/** Each page of the slide, as an element ready for the stage. */
export function pagesOf(slide, stage) {
  const page = slide.cloneNode(true);
  putOn(stage, page);
  const list = page.querySelector("[data-list]");
  if (!list || !list.children.length) return [shrunkToFit(page)];
  const { size, columns, groups } = bestLayout(list);
  arrange(list, size, columns);
  list.textContent = "";
  list.classList.add("dealt");
  return groups.map((items) => {
    const each = page.cloneNode(true);
    each.querySelector("[data-list]").append(...items);
    const range = each.querySelector("[data-range]");
    if (range && groups.length > 1) range.textContent = `${start(items[0])} – ${start(items[items.length - 1])}`;
    return each;
  });
}

const start = (item) => [...item.querySelector(".name").textContent].slice(0, 3).join("");

function shrunkToFit(page) {
  const overflows = () => page.scrollHeight > page.clientHeight || page.scrollWidth > page.clientWidth;
  for (let size = 4.5; size > 1.5; size *= 0.9) {
    page.style.setProperty("--size", size);
    if (!overflows()) break;
  }
  return page;
}

/** The largest text that needs only one page, or else the fewest pages. */
function bestLayout(list) {
  let best = null;
  for (const size of list.children.length > FITS_ONE_SCREEN ? SIZES.slice(-1) : SIZES) {
    arrange(list, size, 1);
    const narrowest = Number(list.dataset.list) * parseFloat(getComputedStyle(list).fontSize);
    const most = Math.max(1, Math.floor(list.clientWidth / narrowest));
    best = null;
    for (let columns = 1; columns <= most; columns++) {
      arrange(list, size, columns);
      const groups = screenfuls(list, columns);
      if (!best || groups.length < best.groups.length) best = { size, columns, groups };
    }
    if (best.groups.length === 1) break;
  }
  return best;
}

function arrange(list, size, columns) {
  list.style.setProperty("--size", size);
  list.style.setProperty("--columns", columns);
}

/** Columns that do not fit run off to the right, where they can be counted. */
function screenfuls(list, columns) {
  const groups = [];
  let [column, left] = [-1, null];
  for (const item of list.children) {
    if (item.offsetLeft !== left) [column, left] = [column + 1, item.offsetLeft];
    const screen = Math.floor(column / columns);
    if (!groups[screen]) groups[screen] = [];
    groups[screen].push(item);
  }
  return groups;
}
