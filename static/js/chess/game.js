// The game page. It holds what the server last said and the ply on show, and draws everything from those two.

import { follow } from "../stream.js";
import "./board.js";
import { numbered } from "./format.js";
import { MoveInput } from "./input.js";
import { arrowsFor, explain, note } from "./insight.js";
import { inspect, isInspecting } from "./inspector.js";
import { MoveList } from "./movelist.js";
import { Panel } from "./panel.js";
import { givesCheck } from "./position.js";
import { gradeOf, showEvaluation } from "./review.js";

const TROUBLES = {
  parked: "This game keeps hitting a fault of ours, so it has stopped. Its moves are safe, and an admin can restart it.",
  offline: "The connection is down. No move is lost, and this page will catch up by itself.",
  gone: "This game no longer exists.",
};
const HOW_TO_MOVE = "Drag a piece, or click it and then its square. By keyboard: Tab to the board, then the arrows and Enter.";
const KEYS = { ArrowLeft: "previous", ArrowRight: "next", Home: "first", End: "last", f: "flip", a: "arrows", i: "inspect" };

const $ = (selector) => document.querySelector(selector);
const { snapshot, players, own_colour: ownColour, starts_in_check: startsInCheck } = JSON.parse($("#setup").textContent);
const board = $("chess-board");
const panels = [...document.querySelectorAll(".panel")].map((root) => new Panel(root));
const list = new MoveList($(".moves"), players, goTo);
const input = ownColour && new MoveInput(board, { colour: ownColour, promotion: $("dialog.promotion"), onMove: play });

const moves = [];
let { game, sides } = snapshot;
let legal = [];
let shown = 0;
let inspected = 0;
// Whether the person's move has been sent, and not yet played or refused.
let pending = false;
let arrowsOn = !ownColour || game.status === "finished";
let online = true;
let parked = false;
let queued = false;
let addressTimer;
let send = () => false;

const fenAt = (ply) => moves[ply - 1]?.fen ?? snapshot.start_fen;

function receive(event) {
  if (event.type === "error") return refused(event.message);
  queued = event.type === "queued" && event.waiting;
  if (event.type === "queued") return drawState();
  if (!event.game || (pending && event.type === "thinking")) return;
  pending = false;
  const following = shown === moves.length && !isInspecting();
  for (const move of event.moves ?? (event.move ? [event.move] : [])) {
    if (move.ply === moves.length + 1) moves.push({ ...move, before: fenAt(moves.length) });
  }
  // A snapshot can be a move ahead of the event that follows it.
  if (event.game.plies < moves.length) return;
  if (event.game.status !== game.status) htmx.trigger("#standing", "changed-status");
  ({ game, sides, legal = [] } = event);
  if (event.move) $("#announcer").textContent = `${players[event.move.colour].name}: ${event.move.san}`;
  if (event.move && !event.move.book && players[event.move.colour].is_local) $("[data-local-model]")?.remove();
  list.extend(moves);
  if (following) show(moves.length);
  drawState();
}

function show(ply) {
  shown = Math.max(0, Math.min(ply, moves.length));
  const move = moves[shown - 1];
  const arrows = arrowsOn && move ? arrowsFor(move) : [];
  board.show({ fen: fenAt(shown), last: move?.uci, check: move ? givesCheck(move) : startsInCheck, arrows });
  board.ariaLabel = move ? `Board after ${numbered(move.san, move.before)}` : "Board before the first move";
  const lastTwo = moves.slice(Math.max(0, shown - 2), shown);
  for (const panel of panels) {
    const own = lastTwo.find(({ colour }) => colour === panel.colour);
    panel.showMove(own, fenAt(shown));
    showThought(panel.colour, own);
  }
  list.select(shown);
  showEvaluation(shown);
  $("#fen").value = fenAt(shown);
}

/** Each side has a card, so that its reason can still be read while the other side moves. */
function showThought(colour, move) {
  const card = $(`[data-thought=${colour}]`);
  card.classList.toggle("current", colour === (moves[shown - 1]?.colour ?? ownColour ?? "white"));
  const graded = gradeOf(move?.ply);
  const drawn = `${move?.ply} ${Boolean(graded)}`;
  if (card.dataset.drawn === drawn) return;
  card.dataset.drawn = drawn;
  const before = colour === ownColour && game.status !== "finished" ? HOW_TO_MOVE : `What lay behind each move of ${players[colour].name} appears here. ← and → step through the game.`;
  card.replaceChildren(...(move ? explain(move, players[colour], graded) : [note(before)]));
}

function drawState() {
  const latest = shown === moves.length;
  $(".game").dataset.status = online ? game.status : "offline";
  for (const panel of panels) {
    panel.showTotals(sides[panel.colour]);
    panel.showPoints(game.result);
    panel.showActivity(...activityOf(panel.colour));
  }
  for (const [action, spent] of Object.entries({ first: !shown, previous: !shown, next: latest, last: latest })) {
    $(`.replay [data-do=${action}]`).ariaDisabled = String(spent);
  }
  $("[data-do=last]").classList.toggle("behind", !latest && game.status === "playing");
  $("[data-do=arrows]").ariaPressed = String(arrowsOn);
  input?.offer(fenAt(shown), latest && online ? legal : []);
  if (game.status === "finished") $("[data-do=resign]")?.remove();
}

function activityOf(colour) {
  if (game.status === "finished" || game.turn !== colour) return ["", ""];
  if (!online || game.status === "paused") return ["waiting", online || parked ? "Paused" : "Not connected"];
  if (players[colour].is_local && (queued || $("[data-local-model]"))) return ["waiting", "Waiting for the local model"];
  return ["thinking", colour === ownColour ? "Your move" : "Thinking…"];
}

function goTo(ply) {
  show(ply);
  drawState();
  // Safari throws if a held arrow key rewrites the address at every step.
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", shown === moves.length ? location.pathname : `#${shown}`), 300);
}

function say(trouble) {
  Object.assign($("#trouble"), { textContent: trouble ?? "", hidden: !trouble });
}

function play(uci) {
  if (!send({ type: "move", uci, ply: moves.length + 1 })) return;
  say(null);
  pending = true;
  legal = [];
  drawState();
  board.anticipate(uci);
}

function refused(message) {
  say(message);
  if (pending) send({ type: "sync" });
  pending = false;
}

/** A game that stopped in mid-turn has calls for the ply after its last. */
function inspectPly(ply) {
  inspected = Math.max(1, Math.min(ply, moves.length + (game.status === "finished" && game.termination !== "forfeit" ? 0 : 1)));
  goTo(inspected);
  inspect(inspected);
}

const step = (by) => (isInspecting() ? inspectPly(inspected + by) : goTo(shown + by));
const stoppedInMidTurn = () => game.status === "paused" || game.termination === "forfeit";

const actions = {
  first: () => goTo(0),
  previous: () => step(-1),
  next: () => step(1),
  last: () => goTo(moves.length),
  inspect: () => inspectPly(shown + (shown === moves.length && stoppedInMidTurn() ? 1 : 0)),
  forfeit: () => inspectPly(moves.length + 1),
  fen() {
    $("[data-copy]").textContent = "Copy";
    $("dialog.position").showModal();
  },
  flip() {
    board.flip();
    $(".game").classList.toggle("flipped", board.flipped);
  },
  arrows() {
    arrowsOn = !arrowsOn;
    goTo(shown);
  },
  resign() {
    const dialog = $("dialog.resignation");
    dialog.onclose = () => dialog.returnValue && send({ type: "resign" });
    dialog.returnValue = "";
    dialog.showModal();
  },
};

document.addEventListener("click", ({ target }) => actions[target.closest("[data-do]")?.dataset.do]?.());
document.addEventListener("keydown", (event) => {
  const action = KEYS[event.key];
  const elsewhere = event.target.closest("input, dialog:not(.inspector)") || (isInspecting() && !event.key.startsWith("Arrow"));
  if (!action || elsewhere || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  actions[action]();
});
// The local model's notice swaps itself away once the model is ready, and the review swaps itself in.
document.addEventListener("htmx:afterSettle", () => {
  if (gradeOf(1) && $(".gauge").hidden) {
    list.markSlips();
    show(shown);
  }
  drawState();
});

function followAddress() {
  if (!/^#\d+$/.test(location.hash)) return;
  goTo(Number(location.hash.slice(1)));
  board.scrollIntoView({ block: "nearest" });
}

if (ownColour === "black") actions.flip();
receive(snapshot);
list.markSlips();
followAddress();
addEventListener("hashchange", followAddress);
if (game.status !== "finished") {
  send = follow($(".game").dataset.socket, {
    onEvent: receive,
    onStatus(status) {
      if (!online || status !== "live") say(game.status === "finished" ? null : TROUBLES[status]);
      online = status === "live";
      parked = status === "parked";
      drawState();
    },
  });
}
