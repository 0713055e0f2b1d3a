// The simulated table, as it will be once the box has carried out all that this page has sent.
//
// News may have left the box before a command reached it. So each command is followed by a receipt,
// and is laid over the news until that receipt comes back.

const PAGE = Math.random().toString(36).slice(2);

export class Table {
  #send;
  #told = { self_moving: true, pawns: [] };
  #pending = [];
  #sent = 0;

  constructor(send) {
    this.#send = send;
  }

  get pawns() {
    return this.#pending.reduce(afterCommand, this.#told.pawns);
  }

  /** The position of the switch that is on its way to the box, if any is. */
  get pendingSwitch() {
    return this.#pending.findLast((command) => command.do === "self_moving")?.on;
  }

  get selfMoving() {
    return this.pendingSwitch ?? this.#told.self_moving;
  }

  send(command) {
    const receipt = `${PAGE}-${++this.#sent}`;
    this.#pending.push({ ...command, receipt });
    this.#send(command);
    this.#send({ do: "receipt", id: receipt });
  }

  hear(told) {
    this.#told = told;
    const done = this.#pending.findIndex(({ receipt }) => told.receipts.includes(receipt));
    this.#pending.splice(0, done + 1);
  }

  /** For a new board, which may lack their spots. */
  forgetMoves() {
    this.#pending = this.#pending.filter((command) => !command.pawn);
  }
}

/** Pawns off the board stay in the order in which they came off it, as they do at the box. */
function afterCommand(pawns, command) {
  const before = pawns.find((pawn) => pawn.id === command.pawn);
  if (!before) return pawns;
  const lifted = command.do === "lift";
  const after = { ...before, lifted, spot: lifted ? before.spot : command.spot };
  if (after.spot === null && before.spot !== null) {
    return [...pawns.filter((pawn) => pawn !== before), after];
  }
  return pawns.map((pawn) => (pawn === before ? after : pawn));
}
