// One podium a contestant. A speller's letters are shown one at a time, however fast they arrive.
const podiums = document.getElementById("podiums");
const template = document.getElementById("podium");
const LETTER_MS = 30;
const KINDS = { person: "", llm: "LLM", speller: "Speller" };
const NAMED_LETTERS = new Set(["space", "stop"]);
const RESULTS = { passed: "Passed", failed: "No reply, so sits out" };

const queues = new Map();
// For each podium, the last letter that had runners-up. Most have none, and these stay long enough to be read.
const doubts = new WeakMap();

export const signed = (points) => `${points < 0 ? "−" : ""}${Math.abs(points).toLocaleString("en")}`;

export function drawPodiums(state, me) {
  const seats = state.seats.toSorted((a, b) => (b.kind === "person") - (a.kind === "person"));
  if (seats.map((seat) => seat.id).join() !== [...podiums.children].map((podium) => podium.dataset.seat).join()) {
    podiums.replaceChildren(...seats.map(buildPodium));
  }
  for (const seat of seats) drawPodium(podiumOf(seat.id), seat, state, me);
}

export function queueLetters(event) {
  if (queues.has(event.seat)) return queues.get(event.seat).push(event);
  queues.set(event.seat, [event]);
  showNextLetter(event.seat);
}

function showNextLetter(seatId) {
  const next = queues.get(seatId).shift();
  if (!next) return queues.delete(seatId);
  drawLetters(podiumOf(seatId), next);
  setTimeout(showNextLetter, LETTER_MS, seatId);
}

const kindOf = ({ name, kind }) => (name.includes(KINDS[kind]) ? "" : KINDS[kind]);
const podiumOf = (seatId) => podiums.querySelector(`[data-seat="${seatId}"]`);

function buildPodium(seat) {
  const podium = template.content.firstElementChild.cloneNode(true);
  Object.assign(podium.dataset, { seat: seat.id, kind: seat.kind });
  return podium;
}

function drawPodium(podium, seat, state, me) {
  const write = (name, text) => (podium.querySelector(`.${name}`).textContent = text);
  const thinking = seat.kind !== "person" && state.phase === "racing" && !seat.result;
  const label = seat.left ? "Left" : seat.away ? "Away" : seat.id === me ? "You" : kindOf(seat);
  write("name", seat.name);
  write("role", label);
  write("model", label && seat.detail ? ` · ${seat.detail}` : seat.detail);
  write("score", signed(seat.score));
  write("points", seat.points ? `${seat.points > 0 ? "+" : ""}${signed(seat.points)}` : "");
  write("note", statusOf(seat, state, thinking));
  podium.title = [seat.name, seat.detail, seat.note].filter(Boolean).join("\n");
  podium.dataset.result = seat.result ?? "";
  podium.classList.toggle("mine", seat.id === me);
  podium.classList.toggle("holder", state.holder === seat.id);
  podium.classList.toggle("picker", state.phase === "picking" && state.picker === seat.id);
  podium.classList.toggle("thinking", thinking);
  podium.classList.toggle("gone", Boolean(seat.left || seat.away));
  podium.classList.toggle("negative", seat.score < 0);
  if (seat.kind !== "speller") write("said", seat.response ?? "");
  else if (!queues.has(seat.id)) drawLetters(podium, seat);
}

function statusOf(seat, state, thinking) {
  if (seat.result in RESULTS) return RESULTS[seat.result];
  if (thinking && seat.queued) return "Waiting for the model";
  return state.phase === "answering" && state.holder === seat.id ? "Typing…" : "";
}

function drawLetters(podium, { letters = "", alternatives = [] }) {
  if (alternatives.length) doubts.set(podium, { text: letters, alternatives });
  else if (!letters.startsWith(doubts.get(podium)?.text)) doubts.delete(podium);
  const doubt = doubts.get(podium) ?? { text: "", alternatives };
  const isPhrase = doubt.alternatives.some(([label]) => label.length > 1 && !NAMED_LETTERS.has(label));
  const start = isPhrase ? 0 : Math.max(doubt.text.length - 1, 0);
  const doubted = doubt.text && Object.assign(document.createElement("u"), { textContent: doubt.text.slice(start) });
  podium.querySelector(".said").replaceChildren(letters.slice(0, start), doubted, letters.slice(doubt.text.length));
  podium.querySelector(".alternatives").replaceChildren(
    ...doubt.alternatives.map(([label, probability]) => {
      const item = document.createElement("li");
      item.append(Object.assign(document.createElement("b"), { textContent: label }), ` ${Math.round(probability * 100)}%`);
      return item;
    }),
  );
}
