// What lay behind one move: the reason, the numbers and the replies that were rejected.

import { element } from "./dom.js";
import { duration, numbered, percent, spelled, usd } from "./format.js";

const MOST_ARROWS = 5;
const FAINTEST_ARROW = 0.03;
const ROWS_IN_VIEW = 5;
const TOP_SCORE = 4;

/** The moves that the player weighed, best first, as {uci, value, weight from 0 to 1}. */
function candidates({ probabilities, scores }) {
  const rated = Object.keys(scores).length > 0;
  return Object.entries(rated ? scores : probabilities)
    .map(([uci, value]) => ({ uci, weight: rated ? value / TOP_SCORE : value, text: rated ? value.toFixed(2) : percent(value) }))
    .sort((one, another) => another.weight - one.weight);
}

export function arrowsFor(move) {
  const strongest = candidates(move).slice(0, MOST_ARROWS).filter(({ weight }) => weight >= FAINTEST_ARROW);
  return strongest.reverse().map((arrow) => ({ ...arrow, played: arrow.uci === move.uci }));
}

export function explain(move, player, graded) {
  const parts = [
    element("h2", "", numbered(move.san, move.before), element("span", "muted small", player.name)),
    move.book ? note("From the opening book. Neither player chose it.") : figures(move, player),
    graded && engineOpinion(graded),
    move.fallback && element("p", "notice error small", "Fallback: no reply named a legal move, so the arena played a greedy one."),
    ...move.rejected.map(({ fault, problem }) => element("p", "notice warning small", element("b", "", `Rejected (${fault}). `), problem)),
    move.reason && !move.fallback && reason(move, player),
    weighed(move),
    opinions(move.opinions),
  ];
  return parts.filter(Boolean);
}

export const note = (text) => element("p", "muted small", text);

function engineOpinion({ evaluation, grade, best }) {
  const slip = grade ? [element("span", `badge ${grade === "blunder" ? "error" : "warning"}`, grade), ` ${best} was best`] : [];
  return element("p", "small", element("span", "muted", "Stockfish: "), element("b", "", evaluation), " ", ...slip);
}

function figures(move, player) {
  if (!player.is_model) return note(`${player.is_person ? "A person" : "A bot"} chose this in ${duration(move.seconds)}. No model was called.`);
  const facts = { Cost: usd(move.cost_usd), Latency: duration(move.seconds), "Tokens in / out": `${move.input_tokens} / ${move.output_tokens}` };
  return element("dl", "facts", ...Object.entries(facts).map(([name, value]) => element("div", "", element("dt", "", name), element("dd", "", value))));
}

function reason(move, player) {
  const own = move.reason_by === "player";
  const author = own ? "The model’s own words" : `Our summary of its numbers, not words from ${player.name}`;
  return element("figure", `reason ${own ? "own" : "ours"}`, element("figcaption", "", author), element(own ? "blockquote" : "p", "", move.reason));
}

function bar(label, weight, text, className = "") {
  const meter = Object.assign(element("progress"), { value: weight, ariaHidden: "true" });
  return element("li", className, element("span", "", label), meter, element("span", "", text));
}

function weighed(move) {
  const rows = candidates(move).map(({ uci, weight, text }) => bar(spelled(uci, move.before), weight, text, uci === move.uci ? "played" : ""));
  if (!rows.length) return null;
  const rest = rows.splice(ROWS_IN_VIEW);
  return element(
    "section",
    "",
    element("h3", "", Object.keys(move.scores).length ? `Scores, 0 to ${TOP_SCORE}` : "Probabilities"),
    element("ol", "bars", ...rows),
    rest.length && element("details", "", element("summary", "", `${rest.length} more`), element("ol", "bars", ...rest)),
  );
}

function opinions({ confidence, position, king_danger: danger }) {
  const rows = [
    confidence !== undefined && bar("Confidence", confidence, percent(confidence)),
    position !== undefined && bar("Position score", position / TOP_SCORE, `${position.toFixed(1)}/${TOP_SCORE}`),
    danger !== undefined && bar("King danger", danger, percent(danger)),
  ].filter(Boolean);
  return rows.length && element("section", "", element("h3", "", "Also reported; decides nothing"), element("ul", "bars", ...rows));
}
