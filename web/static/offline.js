// The service worker. It keeps one whole build, so that the app works offline and never mixes two.
// A new build takes over once every tab of the old one is closed.

/**
 * @typedef {{waitUntil(work: Promise<unknown>): void}} Lasting
 * @typedef {object} Events
 * @property {Lasting} install
 * @property {Lasting} activate
 * @property {Lasting & {data: string}} message
 * @property {Lasting & {request: Request, respondWith(response: Promise<Response>): void}} fetch
 * @typedef {object} Scope What is used of a service worker's globals, whose types cannot stand beside a page's
 * @property {ServiceWorkerRegistration} registration
 * @property {{claim(): Promise<void>}} clients
 * @property {<Name extends keyof Events>(name: Name, hear: (event: Events[Name]) => void) => void} addEventListener
 */
const scope = /** @type {Scope} */ (/** @type {unknown} */ (self));

/** `cargo web` fills this in. */
const BUILD = { version: "", files: [""] };

const HOME = scope.registration.scope;
/** Other apps, and other copies of this one, may share the origin's caches. */
const PREFIX = `wherefore ${HOME} `;
const CACHE = PREFIX + BUILD.version;

/** @param {string} name Some hosts redirect index.html to its folder. */
function addressOf(name) {
  const { origin, pathname } = new URL(name, HOME);
  return origin + pathname === `${HOME}index.html` ? HOME : origin + pathname;
}

const ADDRESSES = BUILD.files.map(addressOf);

/** @param {string} address The browser's own cache may hold an older build. */
const fresh = (address) => new Request(address, { cache: "no-cache" });

/** The puzzles are kept only once they have been asked for. */
async function keepBuild() {
  const wanted = [];
  for (const address of ADDRESSES) {
    if (!address.startsWith(`${HOME}puzzles`) || (await caches.match(address))) wanted.push(fresh(address));
  }
  await (await caches.open(CACHE)).addAll(wanted);
}

async function dropOtherBuilds() {
  for (const name of await caches.keys())
    if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
  await scope.clients.claim();
}

/** @param {string} address */
async function keptOrFetched(address) {
  const cache = await caches.open(CACHE);
  const kept = await cache.match(address, { ignoreVary: true });
  if (kept) return kept;
  const response = await fetch(fresh(address));
  // With a full store it is fetched again next time.
  if (response.ok) await cache.put(address, response.clone()).catch(() => {});
  return response;
}

scope.addEventListener("install", (event) => event.waitUntil(keepBuild()));
scope.addEventListener("activate", (event) => event.waitUntil(dropOtherBuilds()));
scope.addEventListener("message", (event) => {
  const address = addressOf(event.data);
  if (ADDRESSES.includes(address)) event.waitUntil(keptOrFetched(address));
});
scope.addEventListener("fetch", (event) => {
  const address = addressOf(event.request.url);
  if (event.request.method === "GET" && ADDRESSES.includes(address))
    event.respondWith(keptOrFetched(address));
});
