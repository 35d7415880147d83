// The middle of the stage: the clue, its clock, the verdict and the line that says what is happening.
export const CLUE_PHASES = new Set(["reading", "racing", "answering", "judging", "rebound", "reveal"]);

const FULL_SIZE_LETTERS = 110;

const byId = (id) => document.getElementById(id);
const calm = matchMedia("(prefers-reduced-motion: reduce)");

let noticeTimer;
let secondsTimer;
let clockAnimation;
let clockKey;

export function drawScreen(state, me, moved) {
  Object.assign(byId("stage").dataset, { phase: state.phase, verdict: verdictOf(state) });
  byId("lobby").hidden = state.phase !== "lobby";
  byId("board").hidden = state.phase === "lobby" || CLUE_PHASES.has(state.phase);
  byId("clue").hidden = !CLUE_PHASES.has(state.phase);
  byId("start").hidden = !me || state.picker !== me;
  byId("how-to").hidden = Boolean(state.last_square);
  byId("to-recap").hidden = !state.last_square;
  byId("status").textContent = statusLine(state, me);
  const played = state.squares.filter((square) => square.closed).length;
  byId("count").textContent = state.squares.length ? `${played} of ${state.squares.length} played` : "";
  if (state.notice) showNotice(state.notice, 8000);
  if (state.clue) drawClue(state);
  if (moved || clockKey !== state.clock?.lasts) drawClock(state);
}

export function verdictOf({ seats }) {
  return ["right", "wrong"].find((result) => seats.some((seat) => seat.result === result)) ?? "nobody";
}

export function showNotice(text, milliseconds = 2500) {
  byId("notice").textContent = text;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (byId("notice").textContent = ""), milliseconds);
}

export function statusLine(state, me) {
  const name = (id) => state.seats.find((seat) => seat.id === id)?.name;
  const judged = state.seats.filter((seat) => seat.points);
  const winner = judged.find((seat) => seat.result === "right");
  const who = (seat) => (seat.id === me ? "You" : seat.name);
  const reason = (seat) => (seat.id === me ? ` ${seat.note}` : "");
  switch (state.phase) {
    case "lobby":
      return state.picker === me ? "Start when everyone is here." : `Waiting for ${name(state.picker) ?? "the host"} to start.${me ? " After a minute, you can." : ""}`;
    case "picking":
      if (!state.picker) return "Waiting for a player to come back.";
      return state.picker === me ? "Pick a clue." : `${name(state.picker)} is picking.`;
    case "reading":
      return "Read the clue, and wait for the gold frame.";
    case "racing":
      return state.heat ? "Rebound! The buzzers are open." : "The buzzers are open.";
    case "answering":
      return state.holder === me ? "You have the buzzer. Type your answer." : `${name(state.holder)} has the buzzer.`;
    case "judging":
      return "The judge is deciding.";
    case "rebound":
      return "Wrong. The others get a chance.";
    case "reveal":
      if (winner) return `${who(winner)} got it.${reason(winner)}`;
      return judged.length ? judged.map((seat) => `${who(seat)} missed.${reason(seat)}`).join(" ") : "Nobody buzzed.";
    default:
      return "";
  }
}

function drawClue({ clue, clock, phase, answer }) {
  const text = byId("clue-text");
  byId("clue-heading").textContent = `${clue.category} · ${clue.value}`;
  byId("clue-answer").textContent = answer ?? "";
  if (text.dataset.square === String(clue.square)) return;
  text.dataset.square = clue.square;
  // A longer clue is set smaller, so that it covers no more of the screen.
  byId("clue").style.setProperty("--fit", Math.sqrt(Math.min(FULL_SIZE_LETTERS / clue.text.length, 1)));
  const words = clue.text.split(/(?<= )/).map((word) => Object.assign(document.createElement("span"), { textContent: word }));
  text.replaceChildren(...words);
  if (phase !== "reading" || calm.matches) return;
  words.forEach((word, index) => {
    const delay = ((clock.lasts - 0.5) * (index / words.length) - clock.elapsed) * 1000;
    word.animate({ opacity: [0, 1] }, { delay, duration: 160, fill: "backwards" });
  });
}

function drawClock({ clock, phase }) {
  clockKey = clock?.lasts;
  clockAnimation?.cancel();
  clearInterval(secondsTimer);
  byId("seconds").textContent = "";
  if (!clock) return;
  const widths = ["scaleX(1)", "scaleX(0)"];
  clockAnimation = byId("clock").animate(
    { transform: ["reading", "rebound"].includes(phase) ? widths.reverse() : widths },
    { duration: clock.lasts * 1000, delay: -clock.elapsed * 1000, easing: calm.matches ? `steps(${Math.ceil(clock.lasts)})` : "linear" },
  );
  if (phase !== "answering") return;
  const endsAt = performance.now() + (clock.lasts - clock.elapsed) * 1000;
  const tick = () => (byId("seconds").textContent = Math.max(Math.ceil((endsAt - performance.now()) / 1000), 0));
  secondsTimer = setInterval(tick, 200);
  tick();
}
