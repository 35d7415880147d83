// The board of clues: a grid of buttons that the arrow keys move around.
const board = document.getElementById("board");
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

let layout = "";
let lastFocused = null;

export function drawBoard(state, me, onPick) {
  const ids = state.squares.map((square) => square.id).join();
  if (ids !== layout) {
    layout = ids;
    board.replaceChildren(...state.categories.map((name, column) => buildColumn(name, column, state, onPick)));
  }
  for (const square of state.squares) {
    const button = document.getElementById(`square-${square.id}`);
    button.classList.toggle("played", square.closed);
    button.disabled = square.closed || state.phase !== "picking" || state.picker !== me;
  }
}

export function focusBoard() {
  const open = [...board.querySelectorAll("button:enabled")];
  const next = open.find((button) => lastFocused?.compareDocumentPosition(button) & Node.DOCUMENT_POSITION_FOLLOWING);
  (next ?? open[0])?.focus({ preventScroll: true });
}

function buildColumn(name, column, state, onPick) {
  const list = document.createElement("div");
  list.append(Object.assign(document.createElement("h2"), { textContent: name }));
  for (const square of state.squares.filter((square) => square.column === column)) {
    const button = Object.assign(document.createElement("button"), {
      id: `square-${square.id}`,
      textContent: square.value,
      ariaLabel: `${name} for ${square.value}`,
      onclick: () => onPick(square.id),
      onfocus: () => (lastFocused = button),
    });
    Object.assign(button.dataset, { column, row: square.value / 100 });
    list.append(button);
  }
  return list;
}

board.addEventListener("keydown", (event) => {
  if (!(event.key in ARROWS)) return;
  event.preventDefault();
  const [across, down] = ARROWS[event.key];
  const from = event.target.dataset;
  // The nearest open square that lies that way, so that played squares never wall one off.
  const ahead = [...board.querySelectorAll("button:enabled")]
    .map((button) => ({ button, x: button.dataset.column - from.column, y: button.dataset.row - from.row }))
    .filter(({ x, y }) => x * across + y * down > 0);
  const distance = ({ x, y }) => Math.abs(x) * (across ? 1 : 10) + Math.abs(y) * (down ? 1 : 10);
  ahead.sort((a, b) => distance(a) - distance(b))[0]?.button.focus();
});
