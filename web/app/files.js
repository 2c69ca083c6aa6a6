// Files in and out of the browser, and what it keeps between visits.
import { Refusal, ask } from "./api.js";
import { counted, make } from "./dom.js";

/**
 * Calls `take` for each file that is chosen in `input`, or dropped on `zone`.
 * @param {HTMLInputElement} input
 * @param {HTMLElement | null} zone
 * @param {(file: File) => unknown} take
 */
export function onFile(input, zone, take) {
  input.addEventListener("change", () => {
    if (input.files?.length) take(input.files[0]);
    input.value = "";
  });
  zone?.addEventListener("dragover", (event) => event.preventDefault());
  zone?.addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    take(event.dataTransfer.files[0]);
  });
}

/**
 * The games or the puzzles in a file, as far as the server takes it, with a remark on what was left out.
 * @param {Blob} file
 * @param {"games" | "puzzles"} wanted
 * @param {import("./api.js").Watch} watch
 */
export async function readFile(file, wanted, watch) {
  const { bytes } = (await ask("status", null, watch)).limits;
  const contents = await ask("read", file.slice(0, bytes), watch);
  const { refused, [wanted]: found } = contents;
  const isCut = file.size > bytes;
  // The last one may have lost its end.
  if (isCut) found.pop();
  const fault = refused.length ? `line ${refused[0].line}: ${refused[0].error}` : "";
  if (!found.length) {
    const needed = wanted === "games" ? "PGN" : "puzzle CSV, EPD, or PGN with FEN headers";
    throw new Refusal(fault || `there are no ${wanted} in that; give ${needed}`);
  }
  const remarks = [
    isCut || contents.more ? `The file is large, so only its first ${found.length} ${wanted} were read.` : "",
    fault && `${counted(refused.length, "record")} could not be read. The first is at ${fault}.`,
  ];
  return { ...contents, remark: remarks.join(" ").trim() };
}

/**
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = `data:text/plain;charset=utf-8,${encodeURIComponent(text.toWellFormed())}`;
  make("a", { href, download: name }).click();
}

/** @param {string} name */
export function recall(name) {
  try {
    return localStorage.getItem(`wherefore.${name}`);
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {string} text
 * @returns {boolean} Whether the browser took it.
 */
export function keep(name, text) {
  try {
    localStorage.setItem(`wherefore.${name}`, text);
    return true;
  } catch {
    return false;
  }
}
