// Reads the games and puzzles of a whole file, in pieces as large as one request takes.
import { Refusal, ask } from "./api.js";
import { counted } from "./dom.js";

/** @import { Contents, Watch } from "./api.js" */

const MOST_BYTES = 128 << 20;
const PIECE_BYTES = 512 << 10;
const [LINE_FEED, RETURN] = [10, 13];

/**
 * The file's bytes, in an encoding whose line ends are single bytes.
 * @param {Blob} file
 */
async function bytesOf(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const wide = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()];
  return wide ? new TextEncoder().encode(new TextDecoder(wide).decode(bytes)) : bytes;
}

/**
 * Where the line starts that lies so many lines after the one at `start`.
 * @param {Uint8Array} bytes
 * @param {number} start
 * @param {number} lines
 */
function skip(bytes, start, lines) {
  let at = start;
  for (let left = lines; left > 0 && at < bytes.length; at += 1) {
    if (bytes[at] === LINE_FEED || (bytes[at] === RETURN && bytes[at + 1] !== LINE_FEED)) left -= 1;
  }
  return at;
}

/**
 * @param {Blob} file
 * @param {Watch} watch
 * @returns {Promise<Omit<Contents, "more">>}
 */
export async function readAll(file, { signal, onProgress }) {
  if (file.size > MOST_BYTES) {
    throw new Refusal(
      `that file is over ${MOST_BYTES >> 20} MiB, the most that the app reads; give a part of it`,
    );
  }
  const bytes = await bytesOf(file);
  /** @type {Omit<Contents, "more">} */
  const all = { games: [], puzzles: [], themes: {}, refused: [] };
  // What stands above the first record, such as a row of headings, goes before each piece.
  let head = { bytes: 0, lines: 0 };
  let [start, linesRead, size] = [0, 0, PIECE_BYTES];
  for (;;) {
    const end = skip(bytes, Math.min(start + size, bytes.length), 1);
    const piece = new Blob([bytes.subarray(0, head.bytes), bytes.subarray(start, end)]);
    const { games, puzzles, themes, refused, more } = await ask("read", piece, { signal }).catch((error) => {
      const name = file instanceof File ? `\`${file.name}\`` : "that text";
      throw error instanceof Refusal ? new Refusal(error.message.replace(/^the file/, () => name)) : error;
    });
    const starts = [
      ...games.map(({ at }) => at),
      ...puzzles.map(({ at }) => at),
      ...refused.map(({ line }) => line),
    ];
    const isLast = end === bytes.length && !more;
    // The last record may have lost its end, so the next piece starts with it.
    const [first, cut] = [Math.min(...starts), isLast ? Infinity : Math.max(...starts)];
    if (!isLast && !(first < cut)) {
      if (more) throw new Refusal("that file has too many records on one line; give each a line of its own");
      size *= 2;
      continue;
    }
    all.games.push(...games.filter(({ at }) => at < cut));
    all.puzzles.push(...puzzles.filter(({ at }) => at < cut));
    for (const { line, error } of refused) {
      if (line < cut) all.refused.push({ line: line - head.lines + linesRead, error });
    }
    Object.assign(all.themes, themes);
    if (isLast) return all;
    const lines = cut - 1 - head.lines;
    if (start === 0) head = { bytes: skip(bytes, 0, first - 1), lines: first - 1 };
    [start, linesRead, size] = [skip(bytes, start, lines), linesRead + lines, PIECE_BYTES];
    onProgress?.(start / bytes.length);
  }
}

/**
 * A sentence on the records that could not be read, if there are any.
 * @param {Contents["refused"]} refused
 */
export function remarkOn(refused) {
  if (!refused.length) return "";
  const { line, error } = refused[0];
  return `${counted(refused.length, "record")} could not be read. The first is at line ${line}: ${error}.`;
}
