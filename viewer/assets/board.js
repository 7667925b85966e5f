// Steps through a game. The address holds the move; with none there, the board shows the latest.

const SVG = "http://www.w3.org/2000/svg";
/** @type {Record<string, number>} */
const STEPS_BY_KEY = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

const moves = () => [...document.querySelectorAll(".moves a")];

function currentPly() {
  return Math.min(Number(location.hash.match(/^#ply-(\d+)$/)?.[1] ?? Infinity), moves().length - 1);
}

/** @param {string} fen */
function pieces(fen) {
  const squares = fen.replace(/ .*|\//g, "").replace(/\d/g, (empty) => " ".repeat(Number(empty)));
  return [...squares].flatMap((letter, square) => {
    if (letter === " ") return [];
    const piece = document.createElementNS(SVG, "use");
    piece.setAttribute("href", `#piece-${letter.toLowerCase()}`);
    piece.setAttribute("class", letter === letter.toLowerCase() ? "black" : "white");
    piece.setAttribute("x", String(square % 8));
    piece.setAttribute("y", String(Math.floor(square / 8)));
    return [piece];
  });
}

function show() {
  const ply = currentPly();
  const move = moves()[ply];
  if (!(move instanceof HTMLElement)) return;
  const { fen = "", arrow = "" } = move.dataset;
  document.querySelector(".board")?.setAttribute("aria-label", `The position ${fen}`);
  document.querySelector(".pieces")?.replaceChildren(...pieces(fen));
  document.querySelector(".arrow")?.setAttribute("d", arrow);
  for (const other of moves()) other.ariaCurrent = other === move ? "step" : null;
  move.parentElement?.scrollTo({ top: move.offsetTop - move.parentElement.clientHeight / 2 });
  for (const turn of document.querySelectorAll("[data-ply]")) {
    turn.toggleAttribute("hidden", turn.getAttribute("data-ply") !== String(ply));
  }
}

/** @param {number} ply */
function go(ply) {
  history.replaceState(null, "", `#ply-${Math.min(Math.max(ply, 0), moves().length - 1)}`);
  show();
}

addEventListener("keydown", (event) => {
  if (!(event.key in STEPS_BY_KEY) || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  go(currentPly() + STEPS_BY_KEY[event.key]);
});
addEventListener("click", (event) => {
  const move = event.target instanceof Element && event.target.closest(".moves a");
  if (!move) return;
  event.preventDefault();
  go(moves().indexOf(move));
});
addEventListener("hashchange", show);
// A running game's content is replaced after every move.
const region = document.getElementById("changing");
if (region) new MutationObserver(show).observe(region, { childList: true });
show();
