// Stockfish's review, which the server draws as a graph, brought to the board and the moves.

const point = (ply) => document.querySelector(`.evaluation [href="#${ply}"]`);

/** {evaluation, grade, best, height} for the move, once the game has been reviewed. */
export const gradeOf = (ply) => point(ply)?.dataset;

export function showEvaluation(ply) {
  const graph = document.querySelector(".evaluation");
  if (!graph) return;
  graph.querySelector(".current")?.classList.remove("current");
  point(ply)?.classList.add("current");
  const gauge = document.querySelector(".gauge");
  gauge.hidden = false;
  gauge.style.setProperty("--black", `${(point(ply) ?? graph).dataset.height}%`);
}
