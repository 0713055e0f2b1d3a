// The page's switches, whose positions the browser remembers.

/** A browser that blocks cookies throws at the mere mention of its storage. */
function storage() {
  try {
    return localStorage;
  } catch {
    return null;
  }
}

/** A switch is on until it has been turned off. */
export function setUpSwitch(input) {
  input.checked = storage()?.getItem(input.id) !== "off";
  input.addEventListener("change", () => setSwitch(input, input.checked));
  return keepFocusOff(input);
}

/** A control that kept the focus after a click would take the space bar from ROLL. */
export function keepFocusOff(input) {
  const label = input.closest("label");
  let byPointer = false;
  label.addEventListener("mousedown", (event) => event.preventDefault());
  label.addEventListener("pointerdown", () => (byPointer = true));
  input.addEventListener("keydown", () => (byPointer = false));
  input.addEventListener("click", () => byPointer && input.blur());
  return input;
}

function setSwitch(input, on) {
  input.checked = on;
  storage()?.setItem(input.id, on ? "on" : "off");
}

/** "Pawns move by themselves". All pages share it, so the box has the last word once it has one. */
export class SelfMovingSwitch {
  #input;
  #table;
  #linked = false;

  constructor(input, table) {
    this.#input = setUpSwitch(input);
    this.#table = table;
    input.addEventListener("change", () => this.#tell());
  }

  /** Call this once the table has heard the news. */
  show(told) {
    const boxHasStarted = !told.switched && told.self_moving !== this.#input.checked;
    const clickWasLost = this.#table.pendingSwitch !== undefined;
    if (!this.#linked && (boxHasStarted || clickWasLost)) this.#tell();
    this.#linked = true;
    const on = this.#table.selfMoving;
    if (on !== this.#input.checked) setSwitch(this.#input, on);
  }

  loseLink() {
    this.#linked = false;
  }

  #tell() {
    this.#table.send({ do: "self_moving", on: this.#input.checked });
  }
}
