// Calls to the service. Addresses are relative, so the page works under a path prefix.

/** @typedef {string | [number, number]} Square A name, or a pair that counts from 1. */
/** @typedef {Record<string, unknown>} Query */

/**
 * @param {string} route
 * @param {Query} query
 * @returns {Promise<Response>} Rejects with the service's own message.
 */
async function post(route, query) {
  const response = await fetch(route, { method: "POST", body: JSON.stringify(query) });
  if (response.ok) return response;
  const problem = await response.json().catch(() => ({}));
  throw new Error(problem.detail ?? `the service answered ${response.status}`);
}

/**
 * @param {string} route
 * @param {Query} query
 * @returns {Promise<any>}
 */
export async function ask(route, query) {
  return (await post(route, query)).json();
}

/**
 * @param {string} route
 * @param {Query} query
 * @returns {Promise<SVGSVGElement>}
 */
export async function draw(route, query) {
  const text = await (await post(`${route}?format=svg`, query)).text();
  const picture = new DOMParser().parseFromString(text, "image/svg+xml").querySelector("svg");
  if (!picture) throw new Error("the service sent no picture");
  return picture;
}

/**
 * @param {string} route
 * @param {Query} query
 * @returns {string}
 */
export function curl(route, query) {
  /** @type {(text: string) => string} */
  const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;
  return `curl ${quoted(new URL(route, document.baseURI).href)} \\\n  -d ${quoted(JSON.stringify(query))}`;
}
