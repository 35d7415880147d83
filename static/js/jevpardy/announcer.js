// Says aloud, through a live region, what sighted players take from the stage.
import { signed } from "./podiums.js";
import { statusLine } from "./screen.js";

export function announce(state, me) {
  const responses = state.seats.filter((seat) => seat.response).map((seat) => `${seat.name} said: ${seat.response}.`);
  const scores = state.seats.map((seat) => `${seat.name} ${signed(seat.score)}`).join(", ");
  const status = statusLine(state, me);
  const lines = {
    reading: [`${state.clue?.category} for ${state.clue?.value}. ${state.clue?.text}`],
    rebound: [...responses, status],
    reveal: [...responses, status, `The answer: ${state.answer}.`, `Scores: ${scores}.`],
  };
  document.getElementById("announcer").textContent = (lines[state.phase] ?? [status]).join(" ");
}
