// Calls to the service. Addresses are relative, so the page works under a path prefix.

import { fieldsOf, queryOf } from "./fields.js";
import { Problem, Refusal } from "./refusal.js";

/** @typedef {import("./fields.js").Fields} Fields */
/** @typedef {string | [number, number]} Square */
/**
 * @typedef {object} Query A question as the service understood it.
 * @property {{width: number, height: number}} board
 * @property {Square} [from]
 * @property {string | object} [piece]
 * @property {string} color
 * @property {string} [goal]
 * @property {string} axes
 * @property {number} origin
 */
/** @typedef {{aim: string, rules: string[], query: Query, pieces: {square: Square, piece: string | object, color: string, is_mover: boolean}[]}} Puzzle */
/** @typedef {{distance: number, path?: Square[], moves?: string[], path_count?: string, paths?: {path?: Square[], moves?: string[]}[], puzzle: Puzzle}} Route */

/** Above the service's own deadline. */
const TIMEOUT_SECONDS = 8;

/**
 * @param {string} route
 * @param {Fields} fields
 * @returns {string}
 */
export function addressOf(route, fields) {
  return `${route}?${queryOf(fields)}`;
}

/**
 * @param {string} route
 * @param {Fields} fields
 * @returns {Promise<Blob>} Rejects with a `Refusal`, or else with a fault that may pass.
 */
export async function fetchBlob(route, fields) {
  let response;
  let blob;
  try {
    // A kept copy is checked by its tag, so that answers of two releases never mix.
    response = await fetch(addressOf(route, fields), {
      cache: "no-cache",
      signal: AbortSignal.timeout(TIMEOUT_SECONDS * 1000),
    });
    blob = await response.blob();
  } catch (cause) {
    const isLate = cause instanceof DOMException && cause.name === "TimeoutError";
    throw new Error(
      isLate
        ? `No answer came within ${TIMEOUT_SECONDS} seconds.`
        : "The service cannot be reached. Are you offline?",
      { cause },
    );
  }
  if (response.ok) return blob;
  if (response.status === 422) throw new Problem(JSON.parse(await blob.text()), fields);
  if (response.status === 414)
    throw new Refusal("This board is too large for a link. Remove some walls.");
  if (response.status === 504) throw new Error("This question took too long.");
  throw new Error("The service cannot answer just now.");
}

/**
 * @param {string} route
 * @param {Fields} fields
 * @returns {Promise<any>}
 */
export async function ask(route, fields) {
  const blob = await fetchBlob(route, fields);
  return JSON.parse(await blob.text());
}

/**
 * The same with moves in SAN, unless the service says that this board or piece has none.
 * @param {string} route
 * @param {Fields} fields
 * @returns {Promise<any>}
 */
export async function askInSan(route, fields) {
  try {
    return await ask(route, fieldsOf(fields, { notation: "san" }));
  } catch (error) {
    if (error instanceof Problem && error.field === "notation") return ask(route, fields);
    throw error;
  }
}

/**
 * @param {string} route
 * @param {Fields} fields
 * @returns {Promise<SVGSVGElement>}
 */
export async function draw(route, fields) {
  const blob = await fetchBlob(route, fieldsOf(fields, { format: "svg" }));
  const picture = new DOMParser()
    .parseFromString(await blob.text(), "image/svg+xml")
    .querySelector("svg");
  if (!picture) throw new Error("The service sent no picture.");
  return picture;
}

/**
 * @template T
 * @param {Promise<T>} answer
 * @returns {Promise<T | Problem>} The service's refusal as a value. Any other error is still thrown.
 */
export async function orProblem(answer) {
  try {
    return await answer;
  } catch (error) {
    if (error instanceof Problem) return error;
    throw error;
  }
}
