// Reads a FEN. The rules stay on the server, which sends every position and every legal move.

export const FILES = "abcdefgh";
const KINDS = { p: "pawn", n: "knight", b: "bishop", r: "rook", q: "queen", k: "king" };
const VALUES = { p: 1, n: 3, b: 3, r: 5, q: 9, k: 0 };

export const turnOf = (fen) => (fen.split(" ")[1] === "w" ? "white" : "black");
export const moveNumberOf = (fen) => Number(fen.split(" ")[5]);
export const givesCheck = ({ san }) => /[+#]$/.test(san);
const colourOf = (symbol) => (symbol < "a" ? "white" : "black");
export const nameOf = (symbol) => `${colourOf(symbol)} ${KINDS[symbol.toLowerCase()]}`;
export const classOf = (symbol) => `piece ${colourOf(symbol)[0]}${symbol.toLowerCase()}`;

/** Piece symbols by square, as in e1 → "K". */
export function piecesOf(fen) {
  const symbols = fen.split(" ")[0].replaceAll("/", "").replace(/\d/g, (gap) => " ".repeat(gap));
  const squares = [...symbols].map((symbol, index) => [FILES[index % 8] + (8 - (index >> 3)), symbol]);
  return new Map(squares.filter(([, symbol]) => symbol !== " "));
}

export function materialLead(fen, colour) {
  const worth = (symbol) => VALUES[symbol.toLowerCase()] * (colourOf(symbol) === colour ? 1 : -1);
  return [...piecesOf(fen).values()].reduce((lead, symbol) => lead + worth(symbol), 0);
}
