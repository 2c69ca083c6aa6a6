// The variations on a desk: lists them, and stores each change. Another tab's changes to them appear here too.
import { find } from "../dom.js";
import { download } from "../files.js";
import { put, store } from "../store/store.js";
import { discard } from "../store/trash.js";
import { MoveList } from "./moves.js";
import { pgnOf } from "./pgn.js";
import { childLists, follow, lineThrough, merged, pathTo, promoted, pruned, treeOfLine } from "./tree.js";

/** @import { TreeNode } from "../api.js" */
/** @import { Frame } from "../board.js" */
/** @import { Analysis } from "../store/kinds.js" */

export class Notebook {
  /** @type {Analysis} As it stands in this tab */
  analysis;
  /** @type {Analysis} As it was opened, which is what remains if the stored one is deleted */
  #blank;
  /** @type {{game: Frame[], kinds: Map<number, string>}} A game that is not to be changed, and its marks by ply */
  #review = { game: [], kinds: new Map() };

  /**
   * @param {HTMLElement} screen
   * @param {import("./desk.js").Desk} desk
   * @param {(path: Frame[]) => unknown} choose Hears of a move that was chosen in the list.
   */
  constructor(screen, desk, choose) {
    this.desk = desk;
    this.choose = choose;
    this.analysis = this.#blank = {
      id: "",
      title: "",
      changed: 0,
      headers: [],
      nodes: treeOfLine(desk.path),
    };
    this.moves = new MoveList(find(screen, ".moves"), (node) => choose(pathTo(this.nodes, node)));
    this.promote = find(screen, "[name=promote]");
    this.prune = find(screen, "[name=prune]");
    this.promote.addEventListener("click", () => {
      const { path } = desk;
      this.#edit((nodes) => promoted(nodes, path));
    });
    this.prune.addEventListener("click", () => this.#prune());
    find(screen, "[name=pgn]").addEventListener("click", () =>
      download("analysis.pgn", pgnOf(this.analysis)),
    );
    store.watch(["analyses"], (keys) => keys.some(({ id }) => id === this.analysis.id) && this.#reread());
  }

  get nodes() {
    return this.analysis.nodes;
  }

  /**
   * Opens what is stored under the same id, or else the analysis that is given. Nothing is stored until it changes.
   * @param {Analysis} blank
   * @param {import("../api.js").Watch} watch
   */
  async open(blank, { signal }) {
    const stored = await store.get("analyses", blank.id);
    signal?.throwIfAborted();
    [this.analysis, this.#blank] = [stored ?? blank, blank];
    this.annotate([], new Map());
  }

  /**
   * Stores an analysis, together with what is already there under its id.
   * @param {Analysis} analysis
   */
  static async keep(analysis) {
    await store.add([put("analyses", analysis)]);
  }

  /**
   * @param {Frame[]} game
   * @param {Map<number, string>} kinds By ply
   */
  annotate(game, kinds) {
    this.#review = { game, kinds };
    this.analysis = {
      ...this.analysis,
      nodes: game.length ? merged(this.nodes, treeOfLine(game)) : this.nodes,
    };
    this.#list();
  }

  /**
   * The path that some moves take, as far as the tree has them.
   * @param {(string | null)[]} moves
   */
  pathOf(moves) {
    return follow(
      this.nodes,
      [null, ...moves].map((move) => ({ move })),
    ).map((node) => this.nodes[node]);
  }

  /** @param {Frame[]} path */
  add(path) {
    if (follow(this.nodes, path).length < path.length) this.#edit((nodes) => merged(nodes, treeOfLine(path)));
  }

  /**
   * The line that the keys go along from the end of a path.
   * @param {Frame[]} path
   */
  lineFrom(path) {
    return lineThrough(this.nodes, follow(this.nodes, path).at(-1) ?? 0);
  }

  /**
   * Chooses the move above or below the one shown, among those that were tried in its place.
   * @param {string} key
   * @returns {boolean} Whether there is one.
   */
  press(key) {
    const stride = { ArrowUp: -1, ArrowDown: 1 }[key];
    const [parent, node] = follow(this.nodes, this.desk.path).slice(Math.max(0, this.desk.path.length - 2));
    if (!stride || node === undefined) return false;
    const others = childLists(this.nodes)[parent];
    const other = others[others.indexOf(node) + stride];
    if (other !== undefined) this.choose(pathTo(this.nodes, other));
    return other !== undefined;
  }

  /** @param {Frame[]} path Its last move is marked. */
  mark(path = this.desk.path) {
    const found = follow(this.nodes, path);
    const node = found[path.length - 1];
    const [children, { game }] = [childLists(this.nodes), this.#review];
    const isMain = found.slice(1).every((it, ply) => children[found[ply]][0] === it);
    const isPlayed = path.every(({ fen }, ply) => fen === game[ply]?.fen);
    this.moves.mark(node);
    this.promote.hidden = !node || isMain || game.length > 0;
    this.prune.hidden = !node || isPlayed || path !== this.desk.path;
  }

  #list() {
    const { game, kinds } = this.#review;
    const played = follow(this.nodes, game);
    this.moves.list(this.nodes, new Map([...kinds].map(([ply, kind]) => [played[ply + 1], kind])));
    this.mark();
  }

  /** @param {(nodes: TreeNode[]) => TreeNode[]} change It is made again on what is stored. */
  #edit(change) {
    const before = this.analysis;
    this.analysis = { ...before, nodes: change(before.nodes) };
    this.#list();
    store.update("analyses", before.id, (stored = before) => ({
      ...stored,
      changed: Date.now(),
      nodes: change(stored.nodes),
    }));
  }

  async #prune() {
    const { path, frame } = this.desk;
    const { id } = this.analysis;
    this.choose(path.slice(0, -1));
    // Only what is stored can be restored.
    this.#edit((nodes) => nodes);
    await discard(`the line from ${frame.label}`, [{ kind: "analyses", id }], (stored) =>
      "nodes" in stored ? { ...stored, nodes: pruned(stored.nodes, path) } : stored,
    );
  }

  async #reread() {
    const before = this.analysis;
    const stored = await store.get("analyses", before.id);
    // A later change will be heard of in its turn.
    if (this.analysis !== before) return;
    this.analysis = stored ?? this.#blank;
    this.annotate(this.#review.game, this.#review.kinds);
    this.desk.draw();
  }
}
