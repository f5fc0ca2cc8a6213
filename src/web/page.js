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

/** An edit that cannot be made. Its message is for the user. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {string} [control] The id of the control at fault.
   */
  constructor(message, control) {
    super(message);
    this.control = control;
  }
}
