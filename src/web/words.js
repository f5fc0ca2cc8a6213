// What the page calls the service's values.

/** The letter of each piece in a FEN. */
export const LETTERS_OF_PIECES = new Map([
  ["king", "k"],
  ["queen", "q"],
  ["rook", "r"],
  ["bishop", "b"],
  ["knight", "n"],
  ["pawn", "p"],
]);

export const GOALS = new Map([
  ["", "reach the stars"],
  ["check", "give check"],
  ["mate", "give mate"],
  ["fork", "make a fork"],
  ["win_material", "win material"],
  ["capture_all", "capture them all"],
  ["stalemate", "give stalemate"],
  ["castle", "castle"],
  ["any_move", "make any allowed move"],
]);

export const CAPTURES = new Map([
  ["target", "only on a star"],
  ["none", "not allowed"],
  ["any", "allowed anywhere"],
  ["always", "required with every move"],
]);

export const SAFETY_RULES = new Map([
  ["none", "attacked squares are allowed"],
  ["always", "never stop on an attacked square"],
  ["en_route", "avoid attacked squares, except at the goal"],
  ["untouchable", "leave nothing that can be captured"],
  ["protected", "leave no attacked piece unprotected"],
  ["no_loss", "lose no material with the piece you move"],
  ["no_loss_anywhere", "lose no material with any piece"],
]);

/**
 * @param {number} count
 * @param {string} noun
 * @returns {string}
 */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * @param {string} text
 * @returns {string}
 */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * @param {string[]} items
 * @param {string} conjunction
 * @returns {string} Such as "a, b or c".
 */
export function listed(items, conjunction) {
  return [items.slice(0, -1).join(", "), items.at(-1)].filter(Boolean).join(` ${conjunction} `);
}
