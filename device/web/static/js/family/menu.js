// Whatever the box is asking, as buttons. It knows no menu, only the shapes that one can take.

import { paint, PICTURE, SCREEN } from "../bitmap.js";
import { once } from "../desk/taps.js";
import { byId, html, setText } from "../dom.js";
import { say } from "../texts.js";
import { send } from "./commands.js";

const SHORT_LABEL = 3;
const SIGNS = { "◀": "previous", "◉": "roll", "▶": "next", "↩": "leave" };
const STEPS = { ArrowLeft: -1, ArrowRight: 1 };

export class Menu {
  #section = byId("menu");
  #list = byId("options");
  #menu = { options: [], showing: null };
  #moment;
  #drawn;

  /** `edit` opens the editor of the board with the key that it is given. */
  constructor(edit) {
    byId("edit").addEventListener("click", () => (once(), edit(this.#menu.edits)));
    this.#section.addEventListener("keydown", (event) => this.#keyDown(event));
    this.#list.addEventListener("scroll", () => this.#markMore());
    // A list can't be scrolled while another tab hides it.
    new ResizeObserver(() => this.#reveal()).observe(this.#list);
  }

  /** Whether play stands until this is answered. */
  get asks() {
    return shapeOf(this.#menu) !== "aside";
  }

  show({ menu, offer, texts }) {
    const [last, focused] = [this.#menu, document.activeElement];
    const hadFocus = this.#section.contains(focused);
    [this.#menu, this.#moment] = [menu, offer.moment];
    byId("game").dataset.menu = shapeOf(menu);
    setText(byId("menu-title"), menu.title);
    byId("edit").hidden = !menu.edits;
    byId("menu-screen").replaceChildren(...(menu.screen ? [drawScreen(menu.screen)] : []));

    // The screen is left out, so that leafing through pages neither waits nor loses the focus.
    const wanted = JSON.stringify([menu.title, menu.options, texts.language]);
    const changed = wanted !== this.#drawn;
    this.#drawn = wanted;
    if (changed) this.#drawOptions();
    [...this.#list.children].forEach((button, index) => {
      button.setAttribute("aria-disabled", menu.locked);
      button.setAttribute("aria-current", index === menu.showing);
    });
    if (changed && menu.title !== last.title) this.#list.scrollTop = 0;
    if (changed || menu.showing !== last.showing) this.#reveal();
    if (!changed || byId("game").hidden) return;

    if (this.asks) scrollTo(0, 0);
    const quietly = { preventScroll: true };
    if (hadFocus) (this.asks ? this.#current : byId("controls")).focus(quietly);
    // Not an option, which a hand that is drumming on Enter would choose.
    else if (this.asks && focused.closest("#controls, #points")) this.#section.focus(quietly);
  }

  get #current() {
    return this.#list.children[this.#menu.showing ?? 0];
  }

  #drawOptions() {
    const { options, pictures } = this.#menu;
    const buttons = options.map((option, index) => {
      const button = drawOption(option, pictures);
      button.addEventListener("click", () => this.#choose(index));
      return button;
    });
    const pictured = options.filter(({ picture }) => picture);
    const short = pictured.every(({ label }) => label.length <= SHORT_LABEL);
    this.#list.classList.toggle("many", short && pictured.length > 6);
    this.#list.replaceChildren(...buttons);
  }

  #choose(option) {
    send({ do: "choose", option }, this.#moment, !this.#menu.locked);
  }

  /** Scrolls the list, and not the page, to the option that is on the OLED. */
  #reveal() {
    const [list, button] = [this.#list, this.#current];
    if (!button) return;
    const room = list.clientHeight - button.offsetHeight;
    const above = button.offsetTop - list.scrollTop;
    // The last option stays at the list's foot, over the others.
    if (above < 0 || above > room - list.lastChild.offsetHeight) {
      list.scrollTop = button.offsetTop - room / 2;
    }
    this.#markMore();
  }

  /** A phone shows no scroll bar, and a list that is cut between two rows looks complete. */
  #markMore() {
    const { scrollHeight, scrollTop, clientHeight, classList } = this.#list;
    classList.toggle("more", scrollHeight - scrollTop - clientHeight > 8);
  }

  #keyDown(event) {
    if (event.key === "Enter" && event.repeat) event.preventDefault();
    if (!this.asks || !(event.key in STEPS)) return;
    event.preventDefault();
    const buttons = [...this.#list.children];
    const at = buttons.indexOf(event.target);
    (at < 0 ? this.#current : buttons.at((at + STEPS[event.key]) % buttons.length)).focus();
  }
}

function shapeOf({ title, screen, options }) {
  if (screen) return "screen";
  if (title) return "question";
  return options.length > 1 ? "choice" : "aside";
}

function drawOption({ label, note, picture, screen }, pictures) {
  if (screen) return html("button", { class: "drawn" }, drawScreen(screen));
  if (Object.hasOwn(SIGNS, label)) {
    const name = say(`menu.${SIGNS[label]}`);
    return html("button", { "data-sign": SIGNS[label], "aria-label": name }, label);
  }
  return html(
    "button",
    { class: picture ? "pictured" : "plain" },
    picture && bitmap(pictures[picture], { ...PICTURE, "aria-hidden": "true" }),
    html("b", {}, label),
    note && html("small", {}, note),
  );
}

function drawScreen({ pixels, alt }) {
  return bitmap(pixels, { ...SCREEN, role: "img", "aria-label": alt });
}

function bitmap(bits, attributes) {
  const canvas = html("canvas", attributes);
  paint(canvas, bits);
  return canvas;
}
