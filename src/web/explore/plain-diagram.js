// The board as the page draws it when the service will not, so that it can still be edited.

import { placesSeen, plainBox } from "../diagram.js";
import { spell, xOf, yOf } from "../squares.js";
import { moverPlaces, piecesOf } from "./board.js";
import { boardOnShow } from "./model.js";
import { letterOf, signOf } from "./position.js";

/**
 * @param {import("./model.js").Explore} model
 * @returns {import("../diagram.js").Diagram}
 */
export function plainDiagram(model) {
  const board = boardOnShow(model);
  const { geometry } = board;
  const pieces = piecesOf(board);
  const movers = moverPlaces(board);
  const stars = model.view === "route" && !board.rules.goal ? board.stars : [];
  const squares = placesSeen(geometry, model.orientation).map((place) => {
    const name = spell(geometry, place);
    const piece = pieces.get(place);
    const isStar = stars.includes(place);
    const isWall = board.walls.includes(place);
    const words = [
      name,
      piece && `${piece.color} ${letterOf(piece) ? piece.piece : "piece"}`,
      isStar && "target",
      isWall && "wall",
    ];
    const looks = [
      (xOf(place) + yOf(place)) % 2 ? "light" : "dark",
      isStar && "star",
      isWall && "wall",
      movers.includes(place) && "framed",
      !piece && !isStar && "vacant",
    ];
    const sign = piece ? signOf(piece) : isStar ? "★" : name;
    return {
      name,
      label: words.filter(Boolean).join(", "),
      sign,
      look: looks.filter(Boolean).join(" "),
    };
  });
  return { box: plainBox(geometry), geometry, squares };
}
