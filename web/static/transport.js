// In the static app this takes the place of web/app/transport.js: calls go to workers, and none to a server.
import { Refusal, Wherefore } from "./package/browser.js";

export { Refusal };

const wherefore = new Wherefore();

/**
 * On a first visit this waits while the service worker fetches the module, or the page would fetch it a second time.
 * A page that is not from https or localhost may have no service worker. It still works online.
 */
async function keepOffline() {
  const registration = await navigator.serviceWorker?.register("offline.js");
  const worker = registration?.active ? null : (registration?.installing ?? registration?.waiting);
  while (worker && worker.state !== "activated" && worker.state !== "redundant") {
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
}

const keeping = keepOffline().catch((error) => console.warn(`wherefore will not work offline: ${error}`));
let isReady = Boolean(navigator.serviceWorker?.controller);
keeping.then(() => (isReady = true));

/** @type {Wherefore["ask"]} The app also has calls and fields that these types leave out. */
export async function ask(name, request, watch = {}) {
  if (!isReady && !watch.signal?.aborted) {
    const cancelled = new Promise((resolve) => watch.signal?.addEventListener("abort", resolve));
    await Promise.race([keeping, cancelled]);
  }
  return wherefore.ask(name, request, watch);
}

// On a first visit the page may load a file before the service worker is there to see it.
navigator.serviceWorker?.ready.then(({ active }) => {
  const tell = new PerformanceObserver((list) =>
    list.getEntries().forEach(({ name }) => active?.postMessage(name)),
  );
  tell.observe({ type: "resource", buffered: true });
});
