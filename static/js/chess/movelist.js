// The table of moves, with what each one cost and took.

import { element } from "./dom.js";
import { count, duration, usd } from "./format.js";
import { moveNumberOf } from "./position.js";
import { gradeOf } from "./review.js";

export class MoveList {
  #buttons = [];

  constructor(list, players, onPick) {
    Object.assign(this, { list, players, onPick });
    new ResizeObserver(() => this.#scrollToCurrent()).observe(list);
  }

  /** Adds the moves that are not listed yet, so a ply costs the same however long the game. */
  extend(moves) {
    for (const move of moves.slice(this.#buttons.length)) {
      if (move.colour === "white" || !this.#buttons.length) {
        this.list.append(element("li", "", element("span", "move-number", String(moveNumberOf(move.before)))));
      }
      const button = element("button", move.colour, element("b", "", move.san), flag(move), this.#figures(move));
      button.tabIndex = -1;
      button.onclick = () => this.onPick(move.ply);
      this.list.lastChild.append(button);
      this.#buttons.push(button);
    }
  }

  markSlips() {
    this.#buttons.forEach((button, index) => (button.dataset.grade = gradeOf(index + 1)?.grade ?? ""));
  }

  select(ply) {
    this.list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const button = this.#buttons[ply - 1];
    // The list is one stop for Tab, and the arrow keys move within it.
    this.list.querySelector("[tabindex='0']")?.setAttribute("tabindex", -1);
    (button ?? this.#buttons[0])?.setAttribute("tabindex", 0);
    button?.setAttribute("aria-current", "true");
    if (this.list.contains(document.activeElement)) button?.focus({ preventScroll: true });
    this.#scrollToCurrent();
  }

  #scrollToCurrent() {
    const button = this.list.querySelector("[aria-current]");
    // scrollIntoView would scroll the page too, and pull a phone away from the board.
    this.list.scrollTop = button ? button.offsetTop - (this.list.clientHeight - button.offsetHeight) / 2 : 0;
  }

  #figures(move) {
    const cost = this.players[move.colour].is_model && move.cost_usd !== 0 && usd(move.cost_usd);
    return element("small", "", move.book ? "book" : [duration(move.seconds), cost].filter(Boolean).join(" · "));
  }
}

function flag({ fallback, rejected }) {
  if (!fallback && !rejected.length) return null;
  const badge = element("span", `flag ${fallback ? "error" : "warning"}`, fallback ? "fallback" : "retried");
  badge.title = count(rejected.length, "rejected reply", "rejected replies");
  return badge;
}
