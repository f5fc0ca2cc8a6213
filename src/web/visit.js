// One stay in a part: its model, and the loop that changes it.
//
// An action turns the model into a new one. The part completes that, the address is written from it,
// the service is asked about it, and the view is drawn from it. Nothing else is kept.

import { Refusal } from "./refusal.js";

/** @typedef {import("./fields.js").Fields} Fields */
/** @typedef {import("./vendor/lit-html/lit-html.js").TemplateResult} Template */
/** @typedef {Record<string, string | undefined>} Problems By the id of the box that each is about. */
/**
 * @template Model
 * @typedef {object} Completed
 * @property {Model} model
 * @property {Problems} problems
 * @property {string} [remark] Tells of a change that the user did not ask for.
 */
/**
 * @template Model, Answer
 * @typedef {object} Part
 * @property {string[]} parameters All that its address may hold.
 * @property {(fields: Fields, fragment: string) => Model} read
 * @property {(model: Model) => string} write The address that `read` turns into the same screen.
 * @property {(model: Model) => Promise<Completed<Model>>} complete Applies typed texts, and finds puzzles that are missing.
 * @property {(model: Model, last?: Answer) => Promise<Answer>} ask Gives the `last` answer again if the question is the same.
 * @property {(visit: Visit<Model, Answer>) => Template} view
 * @property {(part: string, model: Model) => string} firstLinkTo The address of a part that has not been visited.
 */
/**
 * @template Model, Answer
 * @typedef {(model: Model, answer?: Answer) => Model | void | Promise<void>} Action Gives a new model, or only has an effect.
 */
/**
 * @typedef {object} Host
 * @property {() => void} draw
 * @property {(address: string, isNewEntry: boolean) => void} record Puts an address into the history.
 * @property {(address: string) => void} open
 * @property {(part: string) => string | undefined} lastAddress
 * @property {(part: string, change: (address?: string) => string) => void} amend
 */

/** @template Model, Answer */
export class Visit {
  /** @type {Answer | undefined} While the page is busy, that of the model before. */
  answer;
  /** @type {Answer | undefined} The last that came, even if a failure has followed. */
  lastAnswer;
  /** @type {Error | undefined} Why there is no answer. */
  error;
  /** @type {Problems} */
  problems = {};
  /** @type {{text: string, control?: string} | undefined} Why the last action changed nothing. */
  notice;
  remark = "";
  isLinkCopied = false;
  /** @type {Map<string, string>} What the user has put into controls, by id, until the model has it. */
  pending = new Map();
  /** @type {Set<string>} The boxes that are still being typed in. */
  unfinished = new Set();
  /** @type {string[]} The parameters of the link that mean nothing. */
  unknown = [];

  /** Actions take turns, so that each starts from the model that the last one left. */
  #queue = Promise.resolve();
  #waiting = 0;
  #hasEnded = false;
  #host;

  /**
   * @param {Part<Model, Answer>} part
   * @param {Model} model
   * @param {Host} host
   */
  constructor(part, model, host) {
    this.part = part;
    this.model = model;
    this.#host = host;
  }

  /** @returns {boolean} */
  get isBusy() {
    return this.#waiting > 0;
  }

  /**
   * @param {Action<Model, Answer>} action
   * @param {{control?: string, isNewEntry?: boolean}} [options] The id of the control that it comes from, and whether Back undoes it.
   * @returns {Promise<void>}
   */
  act(action, { control = "", isNewEntry = true } = {}) {
    const value = this.pending.get(control);
    this.#waiting += 1;
    this.draw();
    this.#queue = this.#queue
      .then(async () => {
        if (this.#hasEnded) return;
        if (this.pending.get(control) === value && !this.unfinished.has(control))
          this.pending.delete(control);
        await this.#perform(action, control, isNewEntry);
      })
      .finally(() => {
        this.#waiting -= 1;
        this.draw();
      });
    return this.#queue;
  }

  /**
   * Asks the service about the model as it is.
   * @returns {void}
   */
  refresh() {
    this.act((model) => model, { isNewEntry: false });
  }

  /**
   * Goes to another address, once the actions before are done.
   * @param {(model: Model, answer?: Answer) => string | undefined} addressOf
   * @returns {void}
   */
  leave(addressOf) {
    this.act((model, answer) => {
      const address = addressOf(model, answer);
      if (address) this.#host.open(address);
    });
  }

  /**
   * @param {string} part
   * @returns {string | undefined} Where that part was left, if it has been on show or amended.
   */
  lastAddress(part) {
    return this.#host.lastAddress(part);
  }

  /**
   * Changes what another part will show, without going there.
   * @param {string} part
   * @param {(address?: string) => string} change From its last address, if it has one.
   * @returns {void}
   */
  amend(part, change) {
    this.#host.amend(part, change);
  }

  /** @returns {void} */
  draw() {
    this.#host.draw();
  }

  /**
   * Drops the actions that are waiting, and keeps late answers out of the history.
   * @returns {void}
   */
  end() {
    this.#hasEnded = true;
  }

  /**
   * @param {Action<Model, Answer>} action
   * @param {string} control
   * @param {boolean} isNewEntry
   * @returns {Promise<void>}
   */
  async #perform(action, control, isNewEntry) {
    this.notice = undefined;
    this.isLinkCopied = false;
    try {
      const model = action(this.model, this.answer);
      if (model instanceof Promise) await model;
      else if (model) await this.#show(model, isNewEntry);
    } catch (error) {
      this.notice = { text: asError(error).message, control };
    }
  }

  /**
   * @param {Model} model
   * @param {boolean} isNewEntry
   * @returns {Promise<void>}
   */
  async #show(model, isNewEntry) {
    this.model = model;
    this.remark = "";
    if (isNewEntry) this.unknown = [];
    this.draw();
    try {
      await this.#complete(isNewEntry);
      this.answer = await this.part.ask(this.model, this.answer);
      this.lastAnswer = this.answer;
      this.error = undefined;
    } catch (error) {
      // The model stands, and no earlier answer may be taken for its own.
      this.answer = undefined;
      this.error = asError(error);
    }
  }

  /**
   * @param {boolean} isNewEntry
   * @returns {Promise<void>}
   */
  async #complete(isNewEntry) {
    try {
      const { model, problems, remark = "" } = await this.part.complete(this.model);
      Object.assign(this, { model, problems, remark });
    } catch (error) {
      this.problems = {};
      throw error;
    } finally {
      if (!this.#hasEnded) this.#host.record(this.part.write(this.model), isNewEntry);
      this.draw();
    }
  }
}

/**
 * @param {unknown} thrown
 * @returns {Error} With a message for the user.
 */
function asError(thrown) {
  if (thrown instanceof Refusal || (thrown instanceof Error && thrown.name === "Error"))
    return thrown;
  reportError(thrown);
  return new Error("Something went wrong on this page.");
}
