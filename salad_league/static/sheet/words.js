// The page's sentences, which the server translates into <template id="words">.

const entries = document.getElementById("words").content.children;
const words = new Map([...entries].map((entry) => [entry.dataset.word, entry.textContent]));

/** The sentence called `key`, with each {placeholder} filled in. */
export function say(key, values = {}) {
  return words.get(key).replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

export const listed = (names) => names.join(", ");
