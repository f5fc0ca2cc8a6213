// Query parameters, for the service's GET forms and for the page's own address.

/** @typedef {URLSearchParams} Fields */

/** The fields of a question that say how pieces may move. */
export const SETUP = [
  "board",
  "grid",
  "origin",
  "axes",
  "fen",
  "piece",
  "color",
  "blocked",
  "captures",
  "safety",
  "special_moves",
];
/** Those that say where a route ends. */
export const ENDS = ["to", "to_any", "targets", "goal"];
export const QUESTION = [...SETUP, ...ENDS, "from", "movers", "ordered", "max_moves"];

/**
 * @param {...(Fields | object)} sources A later one replaces a field, or removes it with an empty value.
 * @returns {Fields}
 */
export function fieldsOf(...sources) {
  const fields = new URLSearchParams();
  for (const source of sources) {
    if (source instanceof URLSearchParams) {
      for (const name of source.keys()) fields.delete(name);
      for (const [name, text] of source) fields.append(name, text);
    } else {
      for (const [name, value] of Object.entries(source)) {
        fields.delete(name);
        for (const text of textsOf(value)) fields.append(name, text);
      }
    }
  }
  return fields;
}

/**
 * @param {unknown} value
 * @returns {string[]} One text for each parameter that it takes.
 */
function textsOf(value) {
  if (value === undefined || value === null || value === false) return [];
  const texts = [value].flat().map((one) => {
    const isObject = typeof one === "object" && !Array.isArray(one);
    return isObject ? JSON.stringify(one) : String(one);
  });
  // Names can share a parameter, and pairs cannot.
  const hasPairs = texts.some((text) => text.includes(","));
  return (hasPairs ? texts : [texts.join()]).filter(Boolean);
}

/**
 * @param {Fields} fields
 * @param {string[]} names
 * @returns {Fields}
 */
export function only(fields, names) {
  return new URLSearchParams([...fields].filter(([name]) => names.includes(name)));
}

/**
 * @param {Fields} fields
 * @param {string[]} names
 * @returns {Fields}
 */
export function without(fields, names) {
  return new URLSearchParams([...fields].filter(([name]) => !names.includes(name)));
}

/**
 * @param {Fields} fields
 * @param {string[]} names
 * @returns {boolean}
 */
export function hasAny(fields, names) {
  return names.some((name) => fields.has(name));
}

/**
 * @param {Fields} fields
 * @param {string} name
 * @returns {boolean}
 */
export function isOn(fields, name) {
  return /^(true|1|yes|on|)$/i.test(fields.get(name) ?? "false");
}

/**
 * @param {string} text
 * @returns {string[]} The names and pairs in a list.
 */
export function entries(text) {
  return text.match(/-?\d+\s*,\s*-?\d+|[^\s,;"()[\]]+/g) ?? [];
}

/**
 * @param {Fields} fields
 * @returns {string} With the commas and slashes that people can read.
 */
export function queryOf(fields) {
  return String(fields).replaceAll("%2C", ",").replaceAll("%2F", "/");
}

/**
 * @param {Fields} fields
 * @returns {string} An address of this page.
 */
export function pageAddress(fields) {
  return fields.size ? `?${queryOf(fields)}` : "./";
}
