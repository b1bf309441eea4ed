// The service worker that keeps a copy of a sheet's page, for a reload with no network.
//
// A page is kept only once all its files are, and their addresses hold their release's version. So
// a copy always runs with the scripts that it came with. Hands are in localStorage, not here.

const CACHE = `sheet:${registration.scope}`;
const PAGE = /^\/(t\/[^/]+|pad)\/$/;
const FILE = /^\/static\/[0-9a-f]{10}\//;
const PATIENCE = 4000;
const MAX_PAGES = 10;

// One change to the cache at a time, or tidying up could take the files of a page on its way in.
let queue = Promise.resolve();
const inTurn = (change) => (queue = queue.then(() => caches.open(CACHE)).then(change).catch(() => false));

const pathOf = (url) => new URL(url).pathname;
const isPage = (url) => PAGE.test(pathOf(url)) && !new URL(url).search;
const copyOf = (url) => caches.open(CACHE).then((cache) => cache.match(url)).catch(() => undefined);

addEventListener("install", () => skipWaiting());

addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  if (request.mode === "navigate" && isPage(request.url)) event.respondWith(page(event));
  else if (FILE.test(pathOf(request.url))) event.respondWith(file(request));
});

// A page asks whether it is kept. The first one came before this worker, and is fetched again.
addEventListener("message", (event) => {
  const url = event.source.url.split("#")[0];
  const answer = inTurn(async (cache) =>
    isPage(url) && (Boolean(await cache.match(url)) || keep(cache, url, await fetch(url))));
  event.waitUntil(answer.then((isKept) => event.ports[0].postMessage(isKept)));
});

/** The server's page, or the copy if the server is slow, out of reach or in trouble. */
async function page(event) {
  const url = event.request.url.split("#")[0];
  const fresh = fetch(event.request);
  event.waitUntil(fresh.then((response) => {
    const spare = response.clone();
    return inTurn((cache) => keep(cache, url, spare));
  }, () => null));
  const copy = await copyOf(url);
  if (!copy) return fresh;
  // The whole body must arrive in time, as bad wifi can stall after the headers.
  const usable = fresh.then(async (response) => {
    await response.clone().arrayBuffer();
    return response.status >= 500 || response.status === 429 ? copy : response;
  }).catch(() => copy);
  return Promise.race([usable, new Promise((resolve) => setTimeout(resolve, PATIENCE, copy))]);
}

/** What is at a versioned address never changes, so the network has nothing newer. */
async function file(request) {
  return (await copyOf(request.url)) || fetch(request);
}

async function keep(cache, url, response) {
  if (response.status === 404) await cache.delete(url);
  if (!response.ok || response.redirected) return false;
  const html = await response.text();
  if (!html.includes('<link rel="manifest"')) return false; // a hall's sign-in page, say
  await keepFiles(cache, filesOf(html, url), new Set());
  const headers = new Headers(response.headers);
  for (const name of ["Content-Encoding", "Content-Length", "Vary"]) headers.delete(name);
  await cache.put(url, new Response(html.replace("<html ", `<html data-copy="${Date.now()}" `), { headers }));
  await tidy(cache);
  return true;
}

/** The addresses that a page links to, or that a module imports. */
function filesOf(text, base) {
  const found = text.match(/(?:href=|src=|from )"(?:\/static|\.\.?)\/[^"]+/g) || [];
  return found.map((each) => new URL(each.split('"')[1], base).href).filter((url) => FILE.test(pathOf(url)));
}

function keepFiles(cache, urls, seen) {
  return Promise.all(urls.map(async (url) => {
    if (seen.has(url)) return;
    seen.add(url);
    if (!(await cache.match(url))) await cache.add(url); // which refuses an error
    if (url.endsWith(".js")) await keepFiles(cache, filesOf(await (await cache.match(url)).text(), url), seen);
  }));
}

/** Drops all but the latest pages, and the files of each release that no page is left from. */
async function tidy(cache) {
  const urls = (await cache.keys()).map(({ url }) => url);
  const pages = urls.filter(isPage).slice(-MAX_PAGES);
  const texts = await Promise.all(pages.map(async (url) => (await cache.match(url)).text()));
  const isUsed = (url) =>
    isPage(url) ? pages.includes(url) : texts.some((html) => html.includes(pathOf(url).match(FILE)[0]));
  await Promise.all(urls.filter((url) => !isUsed(url)).map((url) => cache.delete(url)));
}
