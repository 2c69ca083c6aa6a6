// The dialog that lists the positions and games that were analysed before.
import { Board } from "../board.js";
import { lineThrough } from "../board/tree.js";
import { button, counted, find, make } from "../dom.js";
import { store } from "../store/store.js";
import { discard } from "../store/trash.js";

/** @import { Analysis } from "../store/kinds.js" */

const PAGE = 24;

export class Shelf {
  #shown = PAGE;

  /**
   * @param {HTMLDialogElement} dialog
   * @param {(analysis: Analysis) => unknown} choose
   */
  constructor(dialog, choose) {
    this.dialog = dialog;
    this.choose = choose;
    find(dialog, "[name=more]").addEventListener("click", () => {
      this.#shown += PAGE;
      this.#list();
    });
    store.watch(["analyses"], () => dialog.open && this.#list());
  }

  async open() {
    await this.#list();
    this.dialog.showModal();
  }

  async #list() {
    const all = (await store.all("analyses")).sort((one, other) => other.changed - one.changed);
    const rows = all.slice(0, this.#shown).map((analysis) => this.#row(analysis));
    const nothing = make(
      "li",
      {},
      "Each position and game that you paste or play moves in will be listed here.",
    );
    find(this.dialog, "ul").replaceChildren(...(rows.length ? rows : [nothing]));
    find(this.dialog, "[name=more]").hidden = all.length <= this.#shown;
  }

  /** @param {Analysis} analysis */
  #row(analysis) {
    const { id, title, changed, nodes } = analysis;
    const [line, thumbnail] = [lineThrough(nodes, 0), new Board(make("span", { class: "board" }), true)];
    thumbnail.show(line[id === line[0].fen ? 0 : line.length - 1]);
    thumbnail.element.ariaHidden = "true";
    const opening = line
      .slice(1, 7)
      .map(({ label, san, fen }, ply) => (ply && fen.includes(" w ") ? san : label));
    // White's move and Black's reply count as one, as on a score sheet.
    const numbers = new Set(line.slice(0, -1).map(({ fen }) => fen.split(" ")[5]));
    const length = counted(numbers.size, "move") + (nodes.length > line.length ? ", with variations" : "");
    const about = `${new Date(changed).toLocaleDateString()}, ${length}`;
    const words = [
      make("b", {}, title),
      make("span", {}, opening.join(" ")),
      make("span", { class: "note" }, about),
    ];
    const open = () => {
      this.dialog.close();
      this.choose(analysis);
    };
    const remove = () => discard(`the board “${title}”`, [{ kind: "analyses", id }]);
    return make(
      "li",
      {},
      button({ class: "entry" }, open, thumbnail.element, make("span", {}, ...words)),
      button({ class: "remove", "aria-label": `Delete ${title}`, title: "Delete" }, remove, "×"),
    );
  }
}
