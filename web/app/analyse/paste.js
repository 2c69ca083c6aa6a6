// Makes an analysis of whatever was pasted, and keeps the rest of it where it belongs.
import { Refusal, ask } from "../api.js";
import { isWhiteToMove } from "../board.js";
import { START } from "../board/desk.js";
import { merged, treeOfLine } from "../board/tree.js";
import { counted } from "../dom.js";
import { addGames, idOf } from "../games/library.js";
import { readAll, remarkOn } from "../reading.js";
import { addSet } from "../train/sets.js";

/** @import { Query, Watch } from "../api.js" */
/** @import { Analysis } from "../store/kinds.js" */

/**
 * @param {{id: string, title: string, pgn: string}} game
 * @param {Watch} watch
 * @returns {Promise<Analysis>}
 */
export async function analysisOfGame({ id, title, pgn }, watch) {
  const { headers, nodes } = await ask("tree", { pgn }, watch);
  // A variation may start with the move that it is said to replace.
  return { id, title, changed: Date.now(), headers, nodes: merged(nodes.slice(0, 1), nodes) };
}

/**
 * A position has one analysis, so the moves that were tried in it are there when it is opened again.
 * @param {Query} query
 * @param {Watch} watch
 * @returns {Promise<Analysis>}
 */
export async function analysisOfPosition(query, watch) {
  const { frames } = await ask("line", query, watch);
  const { fen } = frames[0];
  const title = fen === START ? "The initial position" : `${isWhiteToMove(fen) ? "White" : "Black"} to move`;
  return { id: fen, title, changed: Date.now(), headers: [], nodes: treeOfLine(frames) };
}

/**
 * @param {string} text A FEN, a link that holds one, puzzles, or games
 * @param {Watch} watch
 * @returns {Promise<{analysis: Analysis, remark: string}>} The analysis is that of the first.
 */
export async function readPaste(text, watch) {
  if (/^https?:\S+$/.test(text) && text.split(/\/|%2F/i).length < 10) {
    throw new Refusal(
      "that link holds no position; paste the PGN or the FEN, or fetch your games under Games",
    );
  }
  if (text === "startpos" || (text.split(/\/|%2F/i).length > 4 && !/[\n,[{]/.test(text))) {
    return { analysis: await analysisOfPosition({ fen: text, moves: [] }, watch), remark: "" };
  }
  const contents = await readAll(new Blob([text]), watch);
  const { games, puzzles, refused } = contents;
  const remarks = [remarkOn(refused)];
  let analysis;
  if (games.length) {
    const first = games[0];
    const title = first.title === "untitled" ? "A pasted game" : first.title;
    analysis = await analysisOfGame({ ...first, title, id: idOf(first) }, watch);
    if (games.length > 1) {
      await addGames(games);
      remarks.unshift(`This is the first of ${counted(games.length, "game")}. They are all under Games.`);
    }
  } else if (puzzles.length) {
    analysis = await analysisOfPosition({ fen: puzzles[0].fen, moves: puzzles[0].moves }, watch);
    if (puzzles.length > 1) {
      await addSet("Pasted positions", contents);
      remarks.unshift(
        `This is the first of ${counted(puzzles.length, "position")}. They are all under Train.`,
      );
    }
  } else {
    throw new Refusal(refused.at(0)?.error ?? "that is not a position or a game");
  }
  return { analysis, remark: remarks.join(" ").trim() };
}
