// Has the box judge a form, and marks what it finds.

import { call } from "../api.js";
import { html } from "../dom.js";

const TYPING_PAUSE_MS = 300;

export class Checker {
  /** The form's elements that a fault's `keys` and `spots` blame, the likeliest first. */
  blame = () => [];
  /** Gets the board of each preview, or nothing for a form that can't be played. */
  onBoard = () => {};
  /** Says how long the game takes, if its family can tell. */
  expected = html("p", { class: "expected", role: "status" });
  #opened;
  #messages;
  #marked = [];
  #warnings = [];
  #pause;
  #latest = 0;

  constructor(opened, messages) {
    this.#opened = opened;
    this.#messages = messages;
  }

  /** Once the typing pauses. */
  checkSoon() {
    this.hold();
    this.#pause = setTimeout(() => this.check(), TYPING_PAUSE_MS);
  }

  async check() {
    const reply = await this.#preview({});
    if (reply?.problem) this.#messages.complain(reply.problem);
    else if (reply) this.#messages.tell("");
  }

  /** Drops any check that is under way. */
  hold() {
    clearTimeout(this.#pause);
    this.#latest++;
  }

  clear() {
    this.hold();
    this.#messages.tell("");
    this.#mark({});
  }

  /** Brings what a refused save was about into view. */
  async reveal() {
    const [first] = (await this.#preview({ key: this.#opened.key })) ? this.#marked : [];
    first?.scrollIntoView({ block: "center" });
    // A phone's keyboard would cover the message.
    if (!matchMedia("(pointer: coarse)").matches) first?.focus({ preventScroll: true });
  }

  async #preview(more) {
    const { game, form } = this.#opened;
    const mine = ++this.#latest;
    const reply = await call("board-preview", { game, form, ...more }).catch((error) => ({
      problem: error.message,
    }));
    if (mine !== this.#latest) return undefined;
    this.onBoard(reply.board);
    this.#showExpected(reply.expected);
    this.#mark(reply);
    return reply;
  }

  #showExpected(expected) {
    const { throws = "", time = "", long = false } = expected ?? {};
    // Or a screen reader would say it again after every letter typed.
    if (this.expected.textContent.trim() === `${throws} ${time}`.trim()) return;
    const lines = expected ? [html("span", {}, throws), " ", html("strong", {}, time)] : [];
    this.expected.replaceChildren(...lines);
    this.expected.classList.toggle("wanting", long);
  }

  #mark({ fault, warnings }) {
    for (const element of this.#marked) element.removeAttribute("aria-invalid");
    this.#marked = fault ? this.blame(fault) : [];
    for (const element of this.#marked) {
      element.setAttribute("aria-invalid", "true");
      element.closest("details")?.setAttribute("open", "");
    }
    // An unplayable form has none, and dropping the last ones would move the rows while one types.
    if (!warnings) return;
    for (const note of this.#warnings) note.remove();
    const texts = new Map(warnings.map((each) => [this.blame(each)[0], each.text]).reverse());
    this.#warnings = [...texts].reverse().map(([element, text]) => {
      const note = html("p", { class: "warning" }, text);
      element?.closest("li, .row").append(note);
      return note;
    });
  }
}
