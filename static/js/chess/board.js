// <chess-board data-fen data-last data-check data-arrows data-coordinates> draws a position, and slides to the next.

import { element, svgElement } from "./dom.js";
import { FILES, classOf, piecesOf, turnOf } from "./position.js";

const SLIDE = { duration: 180, easing: "ease-out" };
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

class ChessBoard extends HTMLElement {
  #marks = element("div");
  #pieces = element("div");
  #arrows = svgElement("svg", { viewBox: "0 0 8 8", class: "arrows", "aria-hidden": "true" });
  #coordinates = element("div", "coordinates");
  #standing = new Map();
  #shown = null;
  flipped = false;

  connectedCallback() {
    if (this.#shown) return;
    this.#coordinates.ariaHidden = "true";
    this.prepend(this.#marks, this.#coordinates, this.#pieces, this.#arrows);
    this.#label();
    const { fen, last, arrows = "[]" } = this.dataset;
    this.show({ fen, last, check: "check" in this.dataset, arrows: JSON.parse(arrows) });
  }

  /** `arrows` are {uci, weight from 0 to 1, played}. */
  show(view) {
    const { fen, last, check, arrows = [] } = (this.#shown = view);
    const pieces = piecesOf(fen);
    const mark = (square, kind) => this.place(element("div", `mark ${kind}`), square);
    const king = [...pieces].find(([, symbol]) => symbol === (turnOf(fen) === "white" ? "K" : "k"))[0];
    this.#marks.replaceChildren(
      ...(last ? [mark(last.slice(0, 2), "last"), mark(last.slice(2, 4), "last")] : []),
      ...(check ? [mark(king, "check")] : []),
    );
    this.#arrange(pieces);
    this.#arrows.replaceChildren(...arrows.map((arrow) => this.#arrow(arrow)));
  }

  /** Puts a piece on its way at once, while the server's word on the move is still to come. */
  anticipate(uci) {
    this.#slide(this.pieceOn(uci.slice(0, 2)), uci.slice(2, 4));
  }

  flip() {
    this.flipped = !this.flipped;
    this.#label();
    this.show(this.#shown);
    this.dispatchEvent(new Event("flip"));
  }

  pieceOn(square) {
    return this.#standing.get(square)?.node;
  }

  /** The column and the row at which a square is drawn, from the top left. */
  cellOf(square) {
    const [file, rank] = [FILES.indexOf(square[0]), square[1] - 1];
    return this.flipped ? [7 - file, rank] : [file, 7 - rank];
  }

  squareIn(column, row) {
    if (Math.min(column, row) < 0 || Math.max(column, row) > 7) return null;
    return this.flipped ? FILES[7 - column] + (row + 1) : FILES[column] + (8 - row);
  }

  place(node, square) {
    const [column, row] = this.cellOf(square);
    node.style.translate = `${column * 100}% ${row * 100}%`;
    node.dataset.square = square;
    return node;
  }

  #arrange(wanted) {
    const leaving = [...this.#standing].filter(([square, { symbol }]) => wanted.get(square) !== symbol);
    for (const [square] of leaving) this.#standing.delete(square);
    for (const [square, symbol] of wanted) {
      if (!this.#standing.has(square)) {
        const moved = leaving.findIndex(([, piece]) => piece.symbol === symbol);
        const piece = moved < 0 ? this.#newPiece(symbol) : leaving.splice(moved, 1)[0][1];
        this.#standing.set(square, piece);
      }
      this.#slide(this.#standing.get(square).node, square);
    }
    for (const [, { node }] of leaving) node.remove();
  }

  #newPiece(symbol) {
    return { symbol, node: this.#pieces.appendChild(element("div", classOf(symbol))) };
  }

  #slide(node, square) {
    const from = node.style.translate;
    const to = this.place(node, square).style.translate;
    if (from && from !== to && !stillness.matches) node.animate({ translate: [from, to], zIndex: [1, 1] }, SLIDE);
  }

  #label() {
    if (!("coordinates" in this.dataset)) return;
    const labels = [...Array(8).keys()].flatMap((index) => {
      const [bottom, left] = [this.squareIn(index, 7), this.squareIn(0, index)];
      const shade = index % 2 ? "" : "even";
      return [[bottom, "file", bottom[0]], [left, "rank", left[1]]].map(([square, kind, text]) => {
        const label = this.place(element("div", `${kind} ${shade}`), square);
        label.dataset.label = text;
        return label;
      });
    });
    this.#coordinates.replaceChildren(...labels);
  }

  #arrow({ uci, weight, played }) {
    const [[x, y], [toX, toY]] = [this.cellOf(uci.slice(0, 2)), this.cellOf(uci.slice(2, 4))];
    const length = Math.hypot(toX - x, toY - y) - 0.12;
    const shaft = 0.03 + 0.08 * Math.sqrt(weight);
    const [wing, neck] = [0.06 + shaft * 1.8, length - 0.1 - shaft * 2.4];
    return svgElement("path", {
      d: `M0.15 ${-shaft}H${neck}V${-wing}L${length} 0L${neck} ${wing}V${shaft}H0.15Z`,
      transform: `translate(${x + 0.5} ${y + 0.5}) rotate(${(Math.atan2(toY - y, toX - x) * 180) / Math.PI})`,
      opacity: played ? 0.85 : 0.4 + 0.35 * weight,
      class: played ? "played" : "passed-over",
    });
  }
}

customElements.define("chess-board", ChessBoard);
