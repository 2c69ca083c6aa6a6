// Files and pasted text, in and out of the browser.
import { make } from "./dom.js";

/**
 * Calls `take` with the files that are chosen in `input`, or dropped on `zone`.
 * @param {HTMLInputElement} input
 * @param {HTMLElement} zone
 * @param {(files: File[]) => unknown} take
 */
export function onFiles(input, zone, take) {
  input.addEventListener("change", () => {
    if (input.files?.length) take([...input.files]);
    input.value = "";
  });
  zone.addEventListener("dragover", (event) => event.preventDefault());
  zone.addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    take([...event.dataTransfer.files]);
  });
}

/**
 * Reads a field's text, and empties it. Text that is refused stays to be mended, but a paste then takes its place.
 * @param {HTMLTextAreaElement} field
 * @param {(text: string) => Promise<unknown>} read
 */
export async function consume(field, read) {
  const text = field.value;
  try {
    await read(text.trim());
    if (field.value === text) [field.value, field.scrollLeft] = ["", 0];
  } catch (error) {
    field.addEventListener("paste", () => field.value === text && field.select(), { once: true });
    throw error;
  }
}

/**
 * @param {string} name
 * @param {Blob | string} content
 */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
