// The room page: turns keys and taps into actions, and the server's events into the stage.
import { follow } from "../stream.js";
import { announce } from "./announcer.js";
import { drawBoard, focusBoard } from "./board.js";
import { drawPodiums, queueLetters } from "./podiums.js";
import { CLUE_PHASES, drawScreen, showNotice } from "./screen.js";
import { play, toggleMute } from "./sounds.js";

const EARLY_LOCKOUT_MS = 500;
const REVEAL_GUARD_MS = 600;

const stage = document.getElementById("stage");
const me = Number(stage.dataset.seat) || null;
const form = document.getElementById("answer");
const input = form.elements.response;
const buzzer = document.getElementById("buzzer");
const nextButton = document.getElementById("next");

let state = null;
let phaseBeganAt = 0;
let buzzed = false;
let leaving = false;
let timers = [];

const mySeat = () => state?.seats.find((seat) => seat.id === me && !seat.left);
const canBuzz = () => ["reading", "racing", "rebound"].includes(state?.phase) && mySeat()?.result === null && !buzzed;
const isYetToMoveOn = (seat) => seat.kind === "person" && !seat.away && !seat.left && !state.ready.includes(seat.id);
const draftKey = () => `answer to ${state.clue?.square} in ${stage.dataset.socket}`;
const moment = (view) => [view?.phase, view?.clue?.square, view?.heat].join();

const send = follow(stage.dataset.socket, { onEvent, onStatus });

function act(type, fields = {}) {
  if (!send({ type, square: state.clue?.square, ...fields })) showNotice("You are offline. Reconnecting…");
}

function onStatus(status) {
  stage.dataset.connection = status;
}

function onEvent(event) {
  if (event.type === "ping") send({ type: "pong", nonce: event.nonce });
  else if (event.type === "letters") queueLetters(event);
  else if (event.type === "error") onRefusal(event);
  else if (event.phase === "resuming" && state) onStatus("resuming");
  else if (event.phase) onState(event);
}

function onRefusal({ action, message }) {
  if (action === "buzz") setBuzzed(false);
  showNotice(message);
}

function onState(next) {
  const before = state;
  const moved = moment(next) !== moment(before);
  state = next;
  if (next.anyone_may_pick && mySeat()) next.picker = me;
  onStatus(next.phase === "resuming" ? "resuming" : "live");
  if (moved) {
    phaseBeganAt = performance.now() - (next.clock?.elapsed ?? 0) * 1000;
    timers.forEach(clearTimeout);
    timers = [];
    buzzed = false;
  }
  drawBoard(next, me, (square) => act("pick", { square }));
  drawPodiums(next, me);
  drawScreen(next, me, moved);
  drawControls();
  if (moved) enterPhase(before);
  if (next.last_square && next.last_square !== before?.last_square) loadRecap(next.last_square);
}

function enterPhase(before) {
  announce(state, me);
  if (state.phase === "over") {
    if (!leaving) location.replace(stage.dataset.replay);
  } else if (state.phase === "picking" && state.picker === me) {
    focusBoard();
  } else if (state.phase === "answering" && state.holder === me) {
    input.value ||= sessionStorage.getItem(draftKey()) ?? "";
    input.focus();
    // Send what has been typed, if anything, rather than let the clock throw it away.
    timers.push(setTimeout(submit, (state.clock.lasts - state.clock.elapsed) * 1000 - 100));
  } else if (CLUE_PHASES.has(state.phase)) {
    input.value = "";
    if (me) stage.focus({ preventScroll: true });
    // They may still be reading the last clue's timeline.
    if (me && state.phase === "reading") stage.scrollIntoView({ block: "nearest" });
    if (state.phase === "racing") timers.push(setTimeout(drawControls, EARLY_LOCKOUT_MS));
  }
  if (before) play(state);
}

function drawControls() {
  const seat = mySeat();
  const answering = state.phase === "answering" && state.holder === me;
  const waitedOut = state.phase === "racing" && performance.now() - phaseBeganAt >= EARLY_LOCKOUT_MS;
  const locked = seat?.locked_out && !waitedOut;
  stage.dataset.controls = !seat ? "none" : answering ? "answer" : state.phase === "reveal" ? "next" : CLUE_PHASES.has(state.phase) ? "buzz" : "none";
  buzzer.dataset.state = !canBuzz() ? "off" : locked ? "locked" : state.phase === "racing" ? "open" : "wait";
  buzzer.firstElementChild.textContent = { off: buzzed ? "Buzzed…" : seat?.result === "passed" ? "You passed" : "Buzz", locked: "Too early!", open: "Buzz!", wait: "Wait for it…" }[buzzer.dataset.state];
  buzzer.setAttribute("aria-disabled", !canBuzz());
  document.getElementById("pass").disabled = !canBuzz();
  nextButton.disabled = Boolean(state.ready?.includes(me));
  nextButton.firstElementChild.textContent = nextButton.disabled && state.seats.some(isYetToMoveOn) ? "Waiting for the others…" : "Continue";
  // Focusable from the buzz on: a phone opens its keyboard only during a tap, and early typing is kept.
  form.inert = !(answering || buzzed);
}

function setBuzzed(value) {
  buzzed = value;
  drawControls();
  (value ? input : stage).focus({ preventScroll: true });
}

function buzz(event) {
  if (!canBuzz()) return;
  const early = state.phase !== "racing";
  act("buzz", { heat: state.heat, reaction: early ? -1 : Math.max(event.timeStamp - phaseBeganAt, 0) / 1000 });
  if (!early && buzzer.dataset.state === "open") setBuzzed(true);
}

function submit() {
  if (state.phase === "answering" && input.value.trim()) act("answer", { response: input.value.replace(/\s/g, " ") });
}

function loadRecap(square) {
  window.htmx.ajax("GET", `${stage.dataset.replay}clues/${square}/`, "#recap");
}

function onKey(event) {
  const typing = event.target.matches("input, textarea, select");
  if (typing || !state || event.ctrlKey || event.metaKey || event.altKey) return;
  const onStage = event.target === stage || event.target === document.body;
  if (event.key === " " && me && CLUE_PHASES.has(state.phase) && (onStage || canBuzz())) {
    event.preventDefault();
    if (!event.repeat) buzz(event);
  } else if (event.key === "Enter" && me && onStage && state.phase === "reveal") {
    // The Enter that sent an answer must not also skip its verdict.
    if (!event.repeat && performance.now() - phaseBeganAt > REVEAL_GUARD_MS) act("next");
  } else if (event.key.startsWith("Arrow") && onStage && state.phase === "picking" && state.picker === me) {
    event.preventDefault();
    focusBoard();
    stage.scrollIntoView({ block: "nearest" });
  } else if (event.key.toLowerCase() === "p" && canBuzz()) {
    act("pass");
  } else if (event.key.toLowerCase() === "m" && !state.holder) {
    toggleMute();
  }
}

// Leaving may end the game, and its replay must not then overtake the way to the lobby.
stage.addEventListener("htmx:beforeRequest", () => (leaving = true));
for (const failure of ["htmx:responseError", "htmx:sendError"]) stage.addEventListener(failure, () => (leaving = false));
document.addEventListener("keydown", onKey);
buzzer.addEventListener("pointerdown", (event) => {
  event.preventDefault();
  buzz(event);
});
// Screen readers and switches send a click with no pointer.
buzzer.addEventListener("click", (event) => event.detail === 0 && buzz(event));
// On a phone the buzzer has made way for the answer by the time that its tap ends.
stage.addEventListener("click", () => form.inert || input.focus());
// A half-typed answer outlives a refresh.
input.addEventListener("input", () => sessionStorage.setItem(draftKey(), input.value));
form.addEventListener("submit", (event) => {
  event.preventDefault();
  submit();
});
for (const type of ["pass", "next", "start"]) document.getElementById(type).addEventListener("click", () => act(type));
