// A tree of moves as a list. A node comes after its parent, and the first of a node's children goes on with its line.
// No function here changes a tree: each gives a new one.

/** @import { TreeNode } from "../api.js" */
/** @import { Frame } from "../board.js" */

/**
 * For each node, its children in order.
 * @param {TreeNode[]} nodes
 */
export function childLists(nodes) {
  const lists = nodes.map(() => /** @type {number[]} */ ([]));
  nodes.forEach(({ parent }, at) => parent !== null && lists[parent].push(at));
  return lists;
}

/**
 * The nodes along a path from the root, as far as the tree has it.
 * @param {TreeNode[]} nodes
 * @param {{move: string | null}[]} path
 */
export function follow(nodes, path) {
  const [children, found] = [childLists(nodes), [0]];
  for (const { move } of path.slice(1)) {
    const next = children[found[found.length - 1]].find((child) => nodes[child].move === move);
    if (next === undefined) break;
    found.push(next);
  }
  return found;
}

/**
 * The path from the root to a node.
 * @param {TreeNode[]} nodes
 * @param {number} node
 */
export function pathTo(nodes, node) {
  const path = [];
  for (let at = /** @type {number | null} */ (node); at !== null; at = nodes[at].parent) path.push(nodes[at]);
  return path.reverse();
}

/**
 * The path to the end of a node's line.
 * @param {TreeNode[]} nodes
 * @param {number} node
 */
export function lineThrough(nodes, node) {
  const children = childLists(nodes);
  let end = node;
  while (children[end].length) end = children[end][0];
  return pathTo(nodes, end);
}

/** @type {(path: Frame[]) => TreeNode[]} */
export const treeOfLine = (path) =>
  path.map(({ fen, move, san, label, check }, at) => ({
    parent: at ? at - 1 : null,
    fen,
    move,
    san,
    label,
    check,
  }));

/**
 * One tree with the moves and notes of both. The first has the main line.
 * @param {TreeNode[]} own
 * @param {TreeNode[]} other
 */
export function merged(own, other) {
  const nodes = [...own];
  const known = new Map(own.map(({ parent, move }, at) => [`${parent} ${move}`, at]));
  /** @type {number[]} Where each of the other's nodes is */
  const places = [];
  for (const node of other) {
    const parent = node.parent === null ? null : places[node.parent];
    const key = `${parent} ${node.move}`;
    const at = parent === null ? 0 : (known.get(key) ?? nodes.push({ ...node, parent }) - 1);
    known.set(key, at);
    const comments = [...new Set([...(nodes[at].comments ?? []), ...(node.comments ?? [])])];
    nodes[at] = { ...nodes[at], comments, glyphs: nodes[at].glyphs?.length ? nodes[at].glyphs : node.glyphs };
    places.push(at);
  }
  return nodes;
}

/**
 * The nodes that are named, in that order, which has each after its parent.
 * @param {TreeNode[]} nodes
 * @param {Iterable<number>} order
 */
function rearranged(nodes, order) {
  const places = new Map([...order].map((old, at) => [old, at]));
  return [...places.keys()].map((old) => ({
    ...nodes[old],
    parent: places.get(nodes[old].parent ?? -1) ?? null,
  }));
}

/**
 * The tree without the last move of a path, and all that follows that.
 * @param {TreeNode[]} nodes
 * @param {Frame[]} path
 */
export function pruned(nodes, path) {
  const [cut, kept] = [follow(nodes, path)[path.length - 1], new Set([0])];
  nodes.forEach(({ parent }, at) => parent !== null && kept.has(parent) && at !== cut && kept.add(at));
  return rearranged(nodes, kept);
}

/** @type {(nodes: TreeNode[], path: Frame[]) => TreeNode[]} The tree whose main line starts with the path */
export const promoted = (nodes, path) =>
  rearranged(nodes, new Set([...follow(nodes, path), ...nodes.keys()]));

/** @typedef {{node: number, isNumbered: boolean} | "(" | ")"} Token */

/**
 * The moves in the order of PGN. Black's move has its number where something has come between it and White's.
 * @param {TreeNode[]} nodes
 * @param {(node: TreeNode) => unknown} hasComment
 * @returns {Token[]}
 */
export function tokensOf(nodes, hasComment) {
  const children = childLists(nodes);
  /** @type {Token[]} */
  const tokens = [];
  /** @type {(choices: number[]) => void} */
  const addLine = (choices) => {
    for (let [next, isBroken] = [choices, true]; next.length; next = children[next[0]]) {
      const [node, ...others] = next;
      tokens.push({ node, isNumbered: isBroken || nodes[node].fen.includes(" b ") });
      for (const other of others) {
        tokens.push("(");
        addLine([other]);
        tokens.push(")");
      }
      isBroken = others.length > 0 || Boolean(hasComment(nodes[node]));
    }
  };
  addLine(children[0]);
  return tokens;
}
