// Changes to a board. Each gives a new one, or throws a `Refusal` that says why there is none.

import { Refusal } from "../refusal.js";
import { WIDEST_WITH_NAMES, isChessboard, movedIn, spell } from "../squares.js";
import {
  NO_RULES,
  hasSeveralMovers,
  moverOf,
  moverPlaces,
  moversOf,
  piecesOf,
  wholePosition,
} from "./board.js";
import { EMPTY_POSITION, fenOf, letterOf, pieceOf, sideToMove } from "./position.js";

/** @typedef {import("./board.js").Board} Board */
/** @typedef {import("./position.js").Position} Position */
/** @typedef {import("./position.js").Piece} Piece */
/** @typedef {import("../squares.js").Place} Place */

/** @type {Piece} */
const FIRST_PIECE = { piece: "knight", color: "white" };

/** @type {(places: Place[], others: Place[]) => Place[]} */
const except = (places, others) => places.filter((place) => !others.includes(place));

/** @type {(places: Place[], place: Place) => Place[]} */
const toggled = (places, place) =>
  places.includes(place) ? except(places, [place]) : [...places, place];

/**
 * @param {Board} board
 * @param {Place[]} places
 * @returns {Board}
 */
export function removeWalls(board, places) {
  return { ...board, walls: except(board.walls, places) };
}

/**
 * @param {Board} board
 * @param {Place[]} stars
 * @returns {Board}
 */
function setStars(board, stars) {
  const order = board.order === "targets" && stars.length < 2 ? "to" : board.order;
  return { ...board, stars, order };
}

/**
 * @param {Board} board
 * @param {string} what Names the cause, if the board cannot have a position.
 * @returns {Board & {position: Position}}
 */
function withPosition(board, what) {
  if (!isChessboard(board.geometry))
    throw new Refusal(`${what} needs a board of 8 x 8. Change the width and the height first.`);
  return {
    ...board,
    geometry: { ...board.geometry, usesPairs: false },
    position: wholePosition(board) ?? EMPTY_POSITION,
  };
}

/**
 * @param {Board} board
 * @param {Place} place
 * @param {string} letter Empty to take a piece off.
 * @returns {Board}
 */
export function setLetter(board, place, letter) {
  const edited = withPosition(removeWalls(board, [place]), "A position");
  const letters = new Map(edited.position.letters);
  if (letter) letters.set(place, letter);
  else letters.delete(place);
  const movers = letter || board.movers === "all" ? board.movers : except(board.movers, [place]);
  return { ...edited, movers, position: { ...edited.position, letters } };
}

/**
 * A piece of the palette. The one that moves goes on moving, unless this is another of its kind.
 * @param {Board} board
 * @param {Place} place
 * @param {string} letter
 * @returns {Board}
 */
function putPiece(board, place, letter) {
  if (wholePosition(board)?.letters.get(place) === letter) return setLetter(board, place, "");
  const edited = setLetter(board, place, letter);
  if (hasSeveralMovers(board) || !moverPlaces(board).length) return edited;
  if (letterOf(moverOf(board)) === letter) return { ...edited, movers: [place] };
  // An enemy was taken for the mover only while nothing else was there.
  const isEnemy = !board.movers.length && moverOf(board).color !== board.placed.color;
  return isEnemy ? edited : { ...edited, movers: moversOf(board) };
}

/**
 * @param {Board} board
 * @param {Place} from The square of a piece.
 * @param {Place} to
 * @returns {Board} Whatever stood there is gone.
 */
function movePiece(board, from, to) {
  const letter = board.position?.letters.get(from);
  const cleared = board.position ? setLetter(board, to, "") : removeWalls(board, [to]);
  const moved = letter ? setLetter(setLetter(cleared, from, ""), to, letter) : cleared;
  if (cleared.movers === "all") return moved;
  return { ...moved, movers: cleared.movers.map((place) => (place === from ? to : place)) };
}

/**
 * @param {Board} board
 * @param {Place} from
 * @param {Place} to
 * @returns {Board} With the topmost thing on `from`, a piece or a star, moved.
 */
export function moveTopmost(board, from, to) {
  if (piecesOf(board).has(from)) return movePiece(board, from, to);
  if (!board.stars.includes(from)) return board;
  const stars = board.stars.map((star) => (star === from ? to : star));
  return setStars(
    removeWalls(board, [to]),
    board.order === "ordered" ? stars : [...new Set(stars)],
  );
}

/**
 * Makes the piece on a square the one that moves. If none is there, the one that moves goes there.
 * @param {Board} board
 * @param {Place} place
 * @returns {Board}
 */
export function setStart(board, place) {
  if (!board.position || board.position.letters.has(place))
    return { ...removeWalls(board, [place]), movers: [place] };
  const [from] = moverPlaces(board);
  if (from === undefined || hasSeveralMovers(board))
    throw new Refusal(
      `There is no piece on ${spell(board.geometry, place)}. Choose one that is on the board, or put one there.`,
    );
  return movePiece({ ...board, movers: [from] }, from, place);
}

/**
 * @param {Board} board
 * @param {Place} place
 * @returns {Board} Without the topmost thing on that square.
 */
function erase(board, place) {
  if (board.position?.letters.has(place)) return setLetter(board, place, "");
  if (moverPlaces(board).includes(place))
    return { ...board, movers: except(moverPlaces(board), [place]) };
  if (board.walls.includes(place)) return removeWalls(board, [place]);
  return board.rules.goal ? board : setStars(board, except(board.stars, [place]));
}

/**
 * @param {Board} board
 * @param {Place} place
 * @param {string} tool Its name, or the letter of a piece.
 * @returns {Board}
 */
export function useTool(board, place, tool) {
  const seekingStars = { ...removeWalls(board, [place]), rules: { ...board.rules, goal: "" } };
  switch (tool) {
    case "from":
      return setStart(board, place);
    case "to":
      return setStars(seekingStars, [place]);
    case "star":
      return setStars(seekingStars, toggled(board.stars, place));
    case "erase":
      return erase(board, place);
    case "wall":
      if (piecesOf(board).has(place) && !board.walls.includes(place)) {
        throw new Refusal(
          `A wall cannot go on ${spell(board.geometry, place)}, where a piece stands.`,
        );
      }
      return { ...board, walls: toggled(board.walls, place) };
    default:
      return putPiece(board, place, tool);
  }
}

/**
 * Walls beyond the new edges go, and the start and the stars move in.
 * @param {Board} board
 * @param {{width?: number, height?: number}} sides
 * @returns {Board}
 */
export function resize(board, sides) {
  const prefersPairs = board.geometry.usesPairs && board.geometry.width <= WIDEST_WITH_NAMES;
  const geometry = { ...board.geometry, ...sides };
  geometry.usesPairs = prefersPairs || geometry.width > WIDEST_WITH_NAMES;
  /** @type {(places: Place[]) => Place[]} */
  const allMovedIn = (places) => places.map((place) => movedIn(geometry, place));
  const movers = board.movers === "all" ? board.movers : allMovedIn(board.movers);
  const stars =
    board.order === "ordered" ? allMovedIn(board.stars) : [...new Set(allMovedIn(board.stars))];
  const walls = board.walls.filter((wall) => movedIn(geometry, wall) === wall);
  const resized = { ...board, geometry, movers, stars, walls };
  return removeWalls(resized, [...moverPlaces(resized), ...except(stars, board.stars)]);
}

/**
 * @param {Board} board One with at most one piece.
 * @param {Partial<Piece>} change
 * @returns {Board} With that piece changed.
 */
export function changeLonePiece(board, change) {
  const placed = { ...moverOf(board), ...change };
  const [start] = moverPlaces(board);
  const needsPosition = board.position !== undefined || placed.piece === "pawn";
  if (!needsPosition) return { ...board, placed };
  const edited = withPosition({ ...board, placed }, "A pawn");
  if (start === undefined) return edited;
  const rest =
    placed.color === sideToMove(edited.position) ? edited.position.rest : ` ${placed.color[0]}`;
  const changed = setLetter(
    { ...edited, position: { ...edited.position, rest } },
    start,
    letterOf(placed),
  );
  return { ...changed, movers: [start] };
}

/**
 * The board gets these pieces and no other. A piece goes on moving only if it is still on its square.
 * @param {Board} board
 * @param {Position} position
 * @returns {Board}
 */
export function setPosition(board, position) {
  const old = wholePosition(board);
  if (old && fenOf(old) === fenOf(position)) return board;
  const before = isChessboard(board.geometry) ? board.before : { ...board, typed: {} };
  const resized = withPosition(resize(board, { width: 8, height: 8 }), "A position");
  const color = sideToMove(position);
  /** @type {(place: Place) => boolean} */
  const stays = (place) => {
    const letter = position.letters.get(place);
    const hasTurn = sideToMove(old) === color || pieceOf(letter ?? "").color === color;
    return letter !== undefined && letter === old?.letters.get(place) && hasTurn;
  };
  const movers = board.movers === "all" ? board.movers : board.movers.filter(stays);
  const placed = { ...FIRST_PIECE, color };
  return removeWalls({ ...resized, position, before, movers, placed }, [
    ...position.letters.keys(),
  ]);
}

/**
 * @param {Board} board One with at most one piece, which is no pawn.
 * @returns {Board} The same without a position, so that it can have any size.
 */
export function withoutPosition(board) {
  const rules = { ...NO_RULES, max_moves: board.rules.max_moves };
  return {
    ...board,
    position: undefined,
    movers: moverPlaces(board),
    placed: moverOf(board),
    rules,
  };
}

/**
 * @param {Board} board
 * @returns {Board} Without its pieces and the rules that need them, or as it was before they came.
 */
export function clearPosition(board) {
  if (!wholePosition(board)) return board;
  const emptied = { ...withoutPosition(board), movers: [], placed: FIRST_PIECE };
  return { ...(board.before ?? emptied), typed: board.typed };
}

/**
 * @param {Board} board
 * @returns {Board} Nothing is left but its size.
 */
export function clearBoard({ geometry }) {
  return {
    geometry,
    movers: [],
    placed: FIRST_PIECE,
    stars: [],
    order: "to",
    walls: [],
    rules: NO_RULES,
    typed: {},
  };
}
