// Calls to the service. Addresses are relative, so the page works under a path prefix.

import { entries, queryOf, set } from "./address.js";
import { Refusal } from "./page.js";

/** @typedef {import("./address.js").State} State */
/** @typedef {{square: import("./address.js").Square, piece: string | object, color: string, is_mover: boolean}} Piece */
/** @typedef {{task: string, query: import("./address.js").Query, pieces: Piece[]}} Puzzle */

/** Above the service's own deadline. */
const TIMEOUT_SECONDS = 8;

/** @type {Record<string, string | undefined>} The service's fields, by the page's names. */
const FIELDS = { from: "the start", to: "the target", fen: "FEN", blocked: "the walls", distance: "the par", how_many: "the number of puzzles", played: "the move" };

/** The service's refusal of a question, in the page's words. */
export class Problem extends Refusal {
  /**
   * @param {{detail: string, code: string, pointer?: string}} problem
   * @param {State} sent
   */
  constructor({ detail, code, pointer = "" }, sent) {
    const [, field = "", index = "0"] = pointer.split("/");
    const value = sent.getAll(field).flatMap(entries)[Number(index)];
    /** @type {(match: string, name: string) => string} */
    const named = (_, name) => (value && `/${name}` === pointer && (code === "off_board" || name !== field) ? `“${value}”` : (FIELDS[name] ?? name.replaceAll("_", " ")));
    const text = detail.replace(/`([^`]*)`/g, named);
    super(`${text[0].toUpperCase()}${text.slice(1)}.`);
    this.code = code;
    this.field = field;
  }
}

/**
 * @param {string} route
 * @param {State} fields
 * @param {object} [more]
 * @returns {string}
 */
export function addressOf(route, fields, more = {}) {
  return `${route}?${queryOf(set(new URLSearchParams(fields), more))}`;
}

/**
 * @param {string} address
 * @returns {Promise<Blob>} Rejects with a `Refusal`, or else with a fault that may pass.
 */
export async function fetchBlob(address) {
  let response, blob;
  try {
    // A kept copy is checked by its tag, so that answers of two releases never mix.
    response = await fetch(address, { cache: "no-cache", signal: AbortSignal.timeout(TIMEOUT_SECONDS * 1000) });
    blob = await response.blob();
  } catch (cause) {
    const isLate = cause instanceof DOMException && cause.name === "TimeoutError";
    throw new Error(isLate ? `No answer came within ${TIMEOUT_SECONDS} seconds.` : "The service cannot be reached. Are you offline?", { cause });
  }
  if (response.ok) return blob;
  if (response.status === 422) throw new Problem(JSON.parse(await blob.text()), new URL(response.url).searchParams);
  throw response.status === 504 ? new Refusal("This question takes too long.") : new Error("The service cannot answer just now.");
}

/**
 * @param {string} route
 * @param {State} fields
 * @param {object} [more]
 * @returns {Promise<any>}
 */
export async function ask(route, fields, more) {
  return JSON.parse(await (await fetchBlob(addressOf(route, fields, more))).text());
}

/**
 * The same with moves in SAN, unless the service says that this board or piece has none.
 * @param {string} route
 * @param {State} fields
 * @param {object} more
 * @returns {Promise<any>}
 */
export function askInSan(route, fields, more) {
  return ask(route, fields, { ...more, notation: "san" }).catch((error) => (error.field === "notation" ? ask(route, fields, more) : Promise.reject(error)));
}

/**
 * @param {string} route
 * @param {State} fields
 * @param {object} more
 * @param {string} [suffix] More of the query, for a parameter that is empty.
 * @returns {Promise<SVGSVGElement>}
 */
export async function draw(route, fields, more, suffix = "") {
  const text = await (await fetchBlob(addressOf(route, fields, { ...more, format: "svg" }) + suffix)).text();
  const picture = new DOMParser().parseFromString(text, "image/svg+xml").querySelector("svg");
  if (!picture) throw new Error("The service sent no picture.");
  return picture;
}
