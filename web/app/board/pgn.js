// Writes a tree of moves as PGN.
import { START } from "./desk.js";
import { tokensOf } from "./tree.js";

/** @import { TreeNode } from "../api.js" */

/** The tags that every game has, with what stands for one that is not known. */
const ROSTER = { Event: "?", Site: "?", Date: "????.??.??", Round: "?", White: "?", Black: "?", Result: "*" };

/** @type {(node: TreeNode) => string[]} */
const notesOf = ({ glyphs = [], comments = [] }) => [
  ...glyphs.map((glyph) => `$${glyph}`),
  ...comments.map((comment) => `{${comment.replaceAll("}", ")")}}`),
];

/** @param {{headers: string[][], nodes: TreeNode[]}} game */
export function pgnOf({ headers, nodes }) {
  const setUp = nodes[0].fen === START ? {} : { SetUp: "1", FEN: nodes[0].fen };
  /** @type {Record<string, string>} */
  const tags = { ...ROSTER, ...Object.fromEntries(headers), ...setUp };
  const words = tokensOf(nodes, ({ comments }) => comments?.length).flatMap((token) => {
    if (typeof token === "string") return token;
    const node = nodes[token.node];
    const [, turn, , , , number] = nodes[node.parent ?? 0].fen.split(" ");
    const move = token.isNumbered ? `${number}${turn === "w" ? "." : "..."} ${node.san}` : node.san;
    return [move, ...notesOf(node)];
  });
  const result = /^(1-0|0-1|1\/2-1\/2)$/.test(tags.Result) ? tags.Result : "*";
  const lines = [""];
  for (const word of [...notesOf(nodes[0]), ...words, result]) {
    const line = lines[lines.length - 1];
    if (line && line.length + word.length >= 79) lines.push(word);
    else lines[lines.length - 1] += line ? ` ${word}` : word;
  }
  const head = Object.entries(tags).map(
    ([name, value]) => `[${name} "${value.replace(/["\\]/g, "\\$&")}"]\n`,
  );
  return `${head.join("")}\n${lines.join("\n")}\n\n`;
}
