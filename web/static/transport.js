// In the static app this takes the place of web/app/transport.js: calls go to workers, and none to a server.
import { Refusal, Wherefore } from "./package/browser.js";

export { Refusal };

const wherefore = new Wherefore();

/** The app has calls and fields that the package's types leave out. */
export const ask = wherefore.ask.bind(wherefore);

// A page that is not from https or localhost may have no service worker. It still works online.
navigator.serviceWorker
  ?.register("offline.js")
  .catch((error) => console.warn(`wherefore will not work offline: ${error}`));

// On a first visit the page may load a file before the service worker is there to see it.
navigator.serviceWorker?.ready.then(({ active }) => {
  const tell = new PerformanceObserver((list) =>
    list.getEntries().forEach(({ name }) => active?.postMessage(name)),
  );
  tell.observe({ type: "resource", buffered: true });
});
