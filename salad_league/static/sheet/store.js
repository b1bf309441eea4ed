// What this device remembers. Each item has a key of its own, so two tabs never overwrite a list.

// What localStorage would not take, because it is full or switched off. It lasts until a reload.
const unkept = new Map();

export const keepsEverything = () => unkept.size === 0;

/** crypto.randomUUID is withheld over plain HTTP, which is what a hall laptop serves. */
export function randomKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

function attempt(action, otherwise) {
  try {
    return action();
  } catch {
    return otherwise;
  }
}

export class Store {
  constructor(name) {
    this.prefix = `salad:${name}:`;
  }

  get(name) {
    const key = this.prefix + name;
    return attempt(() => JSON.parse(unkept.get(key) || localStorage.getItem(key)), null);
  }

  set(name, value) {
    const [key, text] = [this.prefix + name, JSON.stringify(value)];
    try {
      localStorage.setItem(key, text);
      unkept.delete(key);
    } catch {
      unkept.set(key, text);
    }
  }

  isKept(name) {
    return !unkept.has(this.prefix + name);
  }

  remove(name) {
    unkept.delete(this.prefix + name);
    attempt(() => localStorage.removeItem(this.prefix + name));
  }

  all() {
    const keys = new Set([...attempt(() => Object.keys(localStorage), []), ...unkept.keys()]);
    return [...keys]
      .filter((key) => key.startsWith(this.prefix))
      .map((key) => this.get(key.slice(this.prefix.length)))
      .filter(Boolean);
  }

  /** Hands a value to this device's other tabs without keeping it. */
  tellOtherTabs(value) {
    this.set("news", value);
    this.remove("news");
  }

  /** Calls back when another tab changes this store, with the value if it told one. */
  onChange(listener) {
    addEventListener("storage", ({ key, newValue }) => {
      if (!key || !key.startsWith(this.prefix)) return;
      listener(key === `${this.prefix}news` ? JSON.parse(newValue) : null);
    });
  }
}

/** A random name for this browser, by which the server tells a table-mate from the scorer. */
export function deviceId() {
  const store = new Store("device");
  if (!store.get("id")) store.set("id", randomKey());
  return store.get("id");
}
