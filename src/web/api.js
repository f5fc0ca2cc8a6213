// Calls to the service. Addresses are relative, so the page works under a path prefix.

import { only, queryOf, set } from "./address.js";

/** @typedef {import("./address.js").State} State */

/** Above the service's own deadline. */
const TIMEOUT_SECONDS = 8;

/** The service's refusal of a question. */
export class Problem extends Error {
  /** @param {{detail: string, code: string, pointer?: string}} problem */
  constructor({ detail, code, pointer = "" }) {
    super(detail);
    this.code = code;
    this.field = pointer.split("/")[1] ?? "";
  }
}

/**
 * @param {string} route
 * @param {State} fields
 * @param {Record<string, unknown>} [more]
 * @returns {string}
 */
export function addressOf(route, fields, more = {}) {
  return `${route}?${queryOf(set(new URLSearchParams(fields), more))}`;
}

/**
 * @param {string} address
 * @returns {Promise<string>} Rejects with a `Problem`, or else with a fault that may pass.
 */
async function fetchText(address) {
  let response, text;
  try {
    response = await fetch(address, { signal: AbortSignal.timeout(TIMEOUT_SECONDS * 1000) });
    text = await response.text();
  } catch (cause) {
    const isLate = cause instanceof DOMException && cause.name === "TimeoutError";
    throw new Error(isLate ? `No answer came within ${TIMEOUT_SECONDS} seconds.` : "The service cannot be reached. Are you offline?", { cause });
  }
  if (response.ok) return text;
  if (response.status === 422) throw new Problem(JSON.parse(text));
  throw new Error(response.status === 504 ? "This question takes too long." : "The service cannot answer just now.");
}

/**
 * @param {string} route
 * @param {State} fields
 * @param {Record<string, unknown>} [more]
 * @returns {Promise<any>}
 */
export async function ask(route, fields, more) {
  return JSON.parse(await fetchText(addressOf(route, fields, more)));
}

/**
 * The same with moves in SAN, where the board and the piece allow that.
 * @param {string} route
 * @param {State} fields
 * @param {Record<string, unknown>} [more]
 * @returns {Promise<any>}
 */
export async function askInSan(route, fields, more) {
  const isChess = only(fields, ["board", "grid"]).size === 0 && !fields.get("piece")?.includes("{") && !fields.get("from")?.includes(",");
  return ask(route, fields, { ...more, notation: isChess ? "san" : undefined });
}

/**
 * @param {string} route
 * @param {State} fields
 * @param {Record<string, unknown>} [more]
 * @param {string} [suffix] More of the query, for a parameter that is empty.
 * @returns {Promise<SVGSVGElement>}
 */
export async function draw(route, fields, more, suffix = "") {
  const text = await fetchText(addressOf(route, fields, { ...more, format: "svg" }) + suffix);
  const picture = new DOMParser().parseFromString(text, "image/svg+xml").querySelector("svg");
  if (!picture) throw new Error("The service sent no picture.");
  return picture;
}

/** @typedef {{what: string, on: string[], isMover: boolean, isPiece: boolean}} Thing */

/**
 * @param {SVGSVGElement} picture
 * @returns {Thing[]} What the picture says is on the board, the topmost first.
 */
export function thingsIn(picture) {
  return [...picture.querySelectorAll("[data-what]")].reverse().map((shape) => ({
    what: shape.getAttribute("data-what") ?? "",
    on: shape.getAttribute("data-on")?.split(" ") ?? [],
    isMover: shape.matches(".mover"),
    isPiece: shape.matches(".mover, .piece"),
  }));
}
