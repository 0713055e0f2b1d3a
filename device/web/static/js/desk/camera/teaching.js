// A teaching as the page knows it: what the box has said, and what has been marked.

import { call } from "../../api.js";
import { act } from "../parts.js";

/**
 * Points are [x, y] in the picture's pixels. `traces` are finished, and `drawn` is the one in hand.
 * The box spreads the `spots` along them, and leaves the `pinned` ones where they are.
 */
export const UNMARKED = Object.freeze({ traces: [], drawn: [], pinned: {}, spots: null, snap: true });

export class Teaching {
  step;
  saving = false;
  /** The empty board: its `picture` and `size`. */
  empty;
  /** Every state of the marks, for undo. The last one stands. */
  marks = [UNMARKED];
  /** The spot on which each colour's pawn is to be shown. */
  pawns;
  #token;
  #inherited = null;

  constructor(board, { teaching, name, kind, spots, colours }, earlier) {
    Object.assign(this, { board, name, kind, names: spots, colours });
    this.#token = teaching;
    if (earlier?.marks.length > 1) this.#inherited = earlier.marks;
  }

  get marked() {
    return this.marks.at(-1);
  }

  call(step, payload = {}) {
    return call(`teaching-${step}`, { teaching: this.#token, ...payload });
  }

  act(messages, step, payload = {}) {
    return act(messages, `teaching-${step}`, { teaching: this.#token, ...payload });
  }

  /** Marks made on this page stay, unless the box has found the ones that it was last given. */
  takeEmpty({ picture, size, spots }) {
    this.empty = { picture, size };
    if (this.#inherited) this.marks = this.#inherited;
    else if (spots && (this.marks.length === 1 || this.marked.given)) {
      this.marks.push({ ...UNMARKED, pinned: spots, spots, found: true });
    }
    this.#inherited = null;
  }
}

/** Does the work again and again, while the element is on a page that someone can see. */
export async function repeat(element, pauseMs, work, firstMs = pauseMs) {
  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  for (await pause(firstMs); element.isConnected; await pause(pauseMs)) {
    if (!document.hidden) await work();
  }
}
