// Money, time and moves as words. Money and time read as they do in arena/reports/figures.py.

import { moveNumberOf, piecesOf, turnOf } from "./position.js";

export function usd(amount) {
  if (amount === null) return "unknown";
  if (!amount) return "$0";
  return `$${amount.toFixed(Math.max(2, 1 - Math.floor(Math.log10(amount))))}`;
}

export function duration(seconds) {
  if (seconds < 0.001) return "<1 ms";
  return seconds < 1 ? `${Math.round(seconds * 1000)} ms` : `${seconds.toFixed(1)} s`;
}

export const percent = (share) => (share > 0 && share < 0.005 ? "<1%" : `${Math.round(share * 100)}%`);
export const count = (number, one, many = `${one}s`) => `${number.toLocaleString("en")} ${number === 1 ? one : many}`;

/** As in "12… Nf6", given the position before the move. */
export const numbered = (san, before) => `${moveNumberOf(before)}${turnOf(before) === "white" ? "." : "…"} ${san}`;

/** Long algebraic notation, which takes no knowledge of the rules: "Ng1–f3". */
export function spelled(uci, before) {
  const [from, to, promotion] = [uci.slice(0, 2), uci.slice(2, 4), uci.slice(4).toUpperCase()];
  const pieces = piecesOf(before);
  const letter = pieces.get(from).toUpperCase().replace("P", "");
  const takes = pieces.has(to) || (!letter && from[0] !== to[0]);
  return `${letter}${from}${takes ? "×" : "–"}${to}${promotion && `=${promotion}`}`;
}
