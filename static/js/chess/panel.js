// A player's panel: their last move, their running totals, and what they are doing now.

import { count, duration, usd } from "./format.js";
import { materialLead } from "./position.js";

export class Panel {
  constructor(root) {
    this.root = root;
    this.colour = root.dataset.colour;
  }

  /** `move` is this player's latest as of the position on show. */
  showMove(move, fen) {
    const figures = move && !move.book ? [usd(move.cost_usd), duration(move.seconds)] : ["–", "–"];
    this.#fill("[data-last]", move?.san ?? "–", ...figures);
    const lead = materialLead(fen, this.colour);
    this.root.querySelector("[data-lead]").textContent = lead > 0 ? `+${lead}` : "";
  }

  showTotals(side) {
    const known = usd(side.cost_usd);
    const cost = !side.unpriced_calls ? known : side.cost_usd ? `≥ ${known}` : "unknown";
    const [, costCell] = this.#fill("[data-total]", String(side.moves), cost, side.seconds ? duration(side.seconds) : "–");
    costCell.title = side.unpriced_calls ? `The cost of ${count(side.unpriced_calls, "call")} is unknown.` : "";
    this.faults = [
      side.fallbacks && count(side.fallbacks, "fallback"),
      side.invalid_replies && count(side.invalid_replies, "invalid reply", "invalid replies"),
      side.provider_failures && count(side.provider_failures, "provider failure"),
    ].filter(Boolean);
  }

  showPoints(result) {
    const points = result.split("-")[this.colour === "white" ? 0 : 1];
    this.root.querySelector(".points").textContent = result === "*" ? "" : points.replace("1/2", "½");
  }

  /** `state` is "thinking", "waiting" or "", and `text` says it in words. */
  showActivity(state, text) {
    const doing = this.root.querySelector(".doing");
    this.root.classList.toggle("thinking", state === "thinking");
    this.root.classList.toggle("waiting", state === "waiting");
    doing.title = doing.textContent = text || this.faults.join(", ") || doing.dataset.idle;
  }

  #fill(row, ...texts) {
    const cells = this.root.querySelectorAll(`${row} td`);
    cells.forEach((cell, index) => (cell.textContent = texts[index]));
    return cells;
  }
}
