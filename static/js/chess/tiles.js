// Moves the small boards of a grid. A game keeps its one socket while htmx replaces the tiles around it.

import { follow } from "../stream.js";
import "./board.js";
import { givesCheck } from "./position.js";

const TROUBLES = { offline: "Reconnecting…", parked: "Stopped by a fault", gone: "Deleted" };

const followed = new Map();

function draw(id) {
  const tile = document.querySelector(`[data-live="${id}"]`);
  const { game, check, trouble } = followed.get(id) ?? {};
  if (!tile || !game) return;
  tile.querySelector("chess-board").show({ fen: game.fen, last: game.last_uci, check });
  tile.querySelector("[data-progress]").textContent = trouble ?? `Move ${Math.ceil(game.plies / 2) || 1}`;
  tile.querySelector(".badge").hidden = Boolean(trouble);
  for (const colour of ["white", "black"]) {
    const thinking = !trouble && game.status === "playing" && game.turn === colour;
    tile.querySelector(`.tile-player.${colour}`).classList.toggle("thinking", thinking);
  }
}

function watch(id) {
  const state = { leave: new AbortController() };
  followed.set(id, state);
  follow(`/ws/chess/${id}/board/`, {
    signal: state.leave.signal,
    onEvent({ game, move, check }) {
      if (!game) return;
      Object.assign(state, { game, check: move ? givesCheck(move) : (check ?? state.check) });
      draw(id);
    },
    onStatus(status) {
      state.trouble = TROUBLES[status];
      draw(id);
    },
  });
}

function keepUp() {
  const live = new Set([...document.querySelectorAll("[data-live]")].map((tile) => tile.dataset.live));
  for (const [id, { leave }] of followed) {
    if (live.has(id)) continue;
    leave.abort();
    followed.delete(id);
  }
  for (const id of live) (followed.has(id) ? draw : watch)(id);
}

keepUp();
document.addEventListener("htmx:afterSettle", keepUp);
