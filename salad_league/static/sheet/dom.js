// Building and updating the page. Text goes in as text, never as markup.

const flat = (children) => children.flat(Infinity).filter((child) => child || child === 0);

/** An element. Attributes that are false or missing are left out, and so are such children. */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name === "onclick") element.onclick = value;
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  element.append(...flat(children));
  return element;
}

/** A button that moves on. It ignores the second half of a double tap, meant for the one before. */
export function button(label, action, attributes = {}) {
  const onclick = (event) => event.detail > 1 || action();
  return h("button", { type: "button", onclick, ...attributes }, label);
}

/** Changes only what differs, so that focus, typing and a tap under way all survive. */
export function draw(parent, children) {
  const wanted = flat([children]);
  const named = new Set(wanted.map((node) => node.id).filter(Boolean));
  for (const old of [...parent.children]) if (old.id && !named.has(old.id)) old.remove();
  wanted.forEach((node, index) => {
    const old = parent.childNodes[index];
    const same = [...parent.childNodes].slice(index).find((each) => alike(each, node));
    if (!same || (!node.id && same !== old)) return parent.insertBefore(node, old || null);
    while (parent.childNodes[index] !== same) parent.childNodes[index].remove();
    update(same, node);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

const alike = (one, other) => one.nodeName === other.nodeName && one.id === other.id;

function update(old, fresh) {
  if (old.nodeType === Node.TEXT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  for (const name of old.getAttributeNames()) {
    if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  old.onclick = fresh.onclick;
  draw(old, [...fresh.childNodes]);
}
