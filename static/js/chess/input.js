// Lets a person move on a <chess-board>: by two clicks or taps, by dragging, or with the arrow keys and Enter.

import { element } from "./dom.js";
import { FILES, classOf, nameOf, piecesOf } from "./position.js";

const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const DRAG_PIXELS = 4;

export class MoveInput {
  #buttons = new Map();
  #legal = [];
  #pieces = new Map();
  #selected = null;
  #drag = null;

  /** `onMove` gets a legal move in UCI. `promotion` is a <dialog> with a form in it. */
  constructor(board, { colour, promotion, onMove }) {
    Object.assign(this, { board, colour, promotion, onMove });
    for (const square of [...FILES].flatMap((file) => [..."12345678"].map((rank) => file + rank))) {
      this.#buttons.set(square, Object.assign(element("button"), { tabIndex: -1 }));
    }
    this.#buttons.get(colour === "white" ? "e2" : "e7").tabIndex = 0;
    this.layer = board.appendChild(element("div", "squares", ...this.#buttons.values()));
    this.layer.onpointerdown = (event) => this.#press(event);
    this.layer.onpointermove = (event) => this.#pull(event);
    this.layer.onpointerup = (event) => this.#release(this.#squareUnder(event));
    this.layer.onpointercancel = () => this.#release(null);
    // Focus stays off the board for a mouse, so that the arrow keys still step through the game.
    this.layer.onmousedown = (event) => event.preventDefault();
    this.layer.onkeydown = (event) => this.#key(event);
    // Enter, Space and screen readers click with no pointer.
    this.layer.onclick = ({ detail, target }) => detail || this.#choose(target.dataset.square);
    board.addEventListener("flip", () => this.#draw());
  }

  /** The position on show, and the moves that may be made in it. */
  offer(fen, legal) {
    this.#pieces = piecesOf(fen);
    this.#legal = legal;
    if (!this.#movesFrom(this.#selected).length) this.#selected = null;
    this.#draw();
  }

  #movesFrom(square) {
    return this.#legal.filter((uci) => uci.slice(0, 2) === square);
  }

  #choose(square) {
    const moves = this.#movesFrom(this.#selected).filter((uci) => uci.slice(2, 4) === square);
    const picksUp = !moves.length && square !== this.#selected && this.#movesFrom(square).length;
    this.#selected = picksUp ? square : null;
    this.#draw();
    if (moves.length === 1) this.onMove(moves[0]);
    else if (moves.length) this.#promote(moves[0].slice(0, 4));
  }

  #promote(squares) {
    const choices = [..."qrbn"].map((kind) => {
      const symbol = this.colour === "white" ? kind.toUpperCase() : kind;
      return Object.assign(element("button", classOf(symbol)), { value: kind, ariaLabel: nameOf(symbol) });
    });
    this.promotion.querySelector(".choices").replaceChildren(...choices);
    this.promotion.returnValue = "";
    this.promotion.onclose = () => this.promotion.returnValue && this.onMove(squares + this.promotion.returnValue);
    this.promotion.showModal();
  }

  #squareUnder({ clientX, clientY }) {
    const { left, top, width } = this.board.getBoundingClientRect();
    const cell = (offset) => Math.floor((offset / width) * 8);
    return this.board.squareIn(cell(clientX - left), cell(clientY - top));
  }

  #press(event) {
    if (event.button || !event.isPrimary) return;
    const square = this.#squareUnder(event);
    const again = square === this.#selected;
    if (!again && this.#movesFrom(square).length) this.#choose(square);
    this.#drag = { square, again, x: event.clientX, y: event.clientY, moved: false };
    this.layer.setPointerCapture(event.pointerId);
  }

  #pull({ clientX, clientY }) {
    const drag = this.#drag;
    if (!drag || drag.square !== this.#selected) return;
    drag.moved ||= Math.hypot(clientX - drag.x, clientY - drag.y) > DRAG_PIXELS;
    if (!drag.moved) return;
    const { left, top, width } = this.board.getBoundingClientRect();
    const piece = this.board.pieceOn(drag.square);
    piece.classList.add("held");
    piece.style.translate = `${clientX - left - width / 16}px ${clientY - top - width / 16}px`;
  }

  #release(square) {
    const drag = this.#drag;
    this.#drag = null;
    if (!drag) return;
    const held = this.board.querySelector(".held");
    held?.classList.remove("held");
    const lands = this.#movesFrom(drag.square).filter((uci) => uci.slice(2, 4) === square).length === 1;
    if (held) this.board.place(held, lands ? square : drag.square);
    const justPickedUp = square === this.#selected && (!drag.again || drag.moved);
    if (!justPickedUp) this.#choose(square);
  }

  #key(event) {
    if (event.key === "Escape") this.#choose(null);
    const step = STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    event.stopPropagation();
    const [column, row] = this.board.cellOf(event.target.dataset.square);
    const next = this.#buttons.get(this.board.squareIn(column + step[0], row + step[1]));
    if (!next) return;
    for (const button of this.#buttons.values()) button.tabIndex = button === next ? 0 : -1;
    next.focus();
  }

  #draw() {
    const targets = new Set(this.#movesFrom(this.#selected).map((uci) => uci.slice(2, 4)));
    for (const [square, button] of this.#buttons) {
      const symbol = this.#pieces.get(square);
      this.board.place(button, square);
      button.ariaLabel = [square, symbol && nameOf(symbol), targets.has(square) && "legal move"].filter(Boolean).join(", ");
      button.ariaPressed = String(square === this.#selected);
      button.classList.toggle("movable", this.#movesFrom(square).length > 0);
      button.classList.toggle("target", targets.has(square));
      button.classList.toggle("occupied", Boolean(symbol));
    }
  }
}
