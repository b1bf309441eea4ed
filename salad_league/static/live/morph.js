// Brings a region up to date in place, so that focus, typing and open panels are left alone.

const IDENTITY = ["id", "name", "type", "action", "formaction", "href", "data-name", "data-player"];
const CONTROLS = "input, select, textarea, button, a, details, summary, [tabindex]";

/** Nodes that differ in this mean different things, and one never turns into the other. */
function identity(node) {
  if (!(node instanceof Element)) return node.nodeName;
  const isChoice = node.matches("button, option, [type=radio], [type=checkbox]");
  const names = isChoice ? [...IDENTITY, "value"] : IDENTITY;
  return JSON.stringify([node.nodeName, ...names.map((name) => node.getAttribute(name))]);
}

const touched = new WeakSet();
document.addEventListener("input", ({ target }) => touched.add(target), true);
document.addEventListener("click", ({ target }) => {
  const summary = target instanceof Element && target.closest("summary");
  if (summary) touched.add(summary.parentElement);
});

const inUse = (control) => control === document.activeElement || touched.has(control);
const place = (control) => control.form && control.form.getAttribute("action");

function label(control) {
  const panel = control.closest("details");
  const summary = panel && panel.querySelector("summary");
  return summary && summary.textContent.trim();
}

function twinOf(control, region, fresh) {
  const alike = (root) =>
    [...root.querySelectorAll(control.localName)].filter((c) => identity(c) === identity(control));
  const close = (root) =>
    alike(root).filter((c) => place(c) === place(control) && label(c) === label(control));
  const among = close(fresh).length ? close : alike;
  return among(fresh)[among(region).indexOf(control)];
}

/** Ties each control in use, and what holds it, to its twin: new neighbours cannot take its place. */
function tie(region, fresh) {
  const twins = new Map();
  for (const control of [...region.querySelectorAll(CONTROLS)].filter(inUse)) {
    let [old, twin] = [control, twinOf(control, region, fresh)];
    while (twin && twin !== fresh && old !== region && identity(old) === identity(twin)) {
      if (twins.has(old) || twins.has(twin)) break;
      twins.set(old, twin).set(twin, old);
      [old, twin] = [old.parentElement, twin.parentElement];
    }
  }
  return twins;
}

function copyAttributes(old, fresh) {
  const keeps = (name) => name === "open" && touched.has(old);
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && !keeps(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && !keeps(name)) old.setAttribute(name, value);
  }
}

function update(old, fresh, twins) {
  if (!(old instanceof Element)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return old;
  }
  if (old.isEqualNode(fresh)) return old;
  if (old.matches("select") && old === document.activeElement) return old; // it may be open
  const chosen = old.matches("select:not([multiple])") && touched.has(old) ? old.value : null;
  copyAttributes(old, fresh);
  updateChildren(old, fresh, twins);
  if (chosen !== null && [...old.options].some(({ value }) => value === chosen)) old.value = chosen;
  return old;
}

function updateChildren(parent, fresh, twins) {
  const spare = new Map();
  for (const node of [...parent.childNodes].filter((node) => !twins.has(node)).reverse()) {
    const key = identity(node);
    if (!spare.has(key)) spare.set(key, []);
    spare.get(key).push(node);
  }
  const wanted = [...fresh.childNodes].map((node) => {
    const old = twins.get(node) || (spare.get(identity(node)) || []).pop();
    return old ? update(old, node, twins) : node;
  });
  const kept = new Set(wanted);
  for (const node of [...parent.childNodes]) if (!kept.has(node)) node.remove();
  let next = parent.firstChild;
  for (const node of wanted) {
    // Moving a node takes its focus away, so the others move around it.
    const stays = node.parentNode === parent && node.contains(document.activeElement);
    if (node === next || stays) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}

export function morph(region, fresh) {
  const focused = document.activeElement;
  for (const each of fresh.querySelectorAll("[autofocus]")) each.removeAttribute("autofocus");
  update(region, fresh, tie(region, fresh));
  const successor = focused && !focused.isConnected && document.getElementById(focused.id);
  if (successor) successor.focus({ preventScroll: true });
}
