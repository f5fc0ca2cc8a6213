// The page's controls and its message.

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

export const controls = {
  width: find("#width", HTMLInputElement),
  height: find("#height", HTMLInputElement),
  piece: find("#piece", HTMLSelectElement),
  par: find("#par", HTMLInputElement),
  closed: find("#closed", HTMLInputElement),
  fen: find("#fen", HTMLInputElement),
  captures: find("#captures", HTMLSelectElement),
  safety: find("#safety", HTMLSelectElement),
};

/**
 * @param {"view" | "tool"} group
 * @returns {string}
 */
export function chosen(group) {
  return find(`#${group} :checked`, HTMLInputElement).value;
}

/**
 * @param {string} text
 * @param {{error?: boolean}} [kind]
 * @returns {void}
 */
export function say(text, { error = false } = {}) {
  const message = find("#message", HTMLElement);
  message.textContent = text;
  message.classList.toggle("error", error);
}

/**
 * Shows the controls that the chosen view has a use for.
 * @returns {void}
 */
export function showControls() {
  const view = chosen("view");
  for (const part of document.querySelectorAll("[data-views]")) {
    part.toggleAttribute("hidden", !part.getAttribute("data-views")?.split(" ").includes(view));
  }
  if (view === "heat" && chosen("tool") === "to") find("#tool [value=from]", HTMLInputElement).checked = true;
  const inPosition = view !== "tour" && controls.fen.value.trim() !== "";
  controls.width.disabled = controls.height.disabled = inPosition;
  controls.captures.disabled = controls.safety.disabled = !inPosition;
}
