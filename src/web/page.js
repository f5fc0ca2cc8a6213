// The page's elements, and its message.

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} [parent]
 * @returns {T}
 */
export function find(selector, type, parent = document) {
  const found = parent.querySelector(selector);
  if (found instanceof type) return found;
  throw new Error(`the page has no ${selector}`);
}

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
export function byId(id) {
  return find(`#${id}`, HTMLElement);
}

/**
 * @param {string} tag
 * @param {(Node | string)[]} children Texts stay text.
 * @param {string} [className]
 * @returns {HTMLElement}
 */
export function element(tag, children, className = "") {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/**
 * @param {string} text
 * @param {string} [tone] The class that colours it: a verdict, `solved` or `error`.
 * @returns {void}
 */
export function say(text, tone = "") {
  Object.assign(byId("message"), { textContent: text, className: tone });
}

/**
 * @param {number} count
 * @param {string} noun
 * @returns {string}
 */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** A change that cannot be made, however often it is tried. Its message is for the user. */
export class Refusal extends Error {}
