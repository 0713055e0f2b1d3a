// The camera tab: the cardboards that can be taught, and the frame round a teaching's steps.

import { call } from "../api.js";
import { onBack, VIEW } from "../back.js";
import { html } from "../dom.js";
import { markStep } from "./camera/marking.js";
import { aimStep, checkStep, pawnsStep } from "./camera/steps.js";
import { repeat, Teaching } from "./camera/teaching.js";
import { act, ask, button, heading, Messages, show, words } from "./parts.js";

const STEPS = { aim: aimStep, mark: markStep, pawns: pawnsStep, check: checkStep };
const ORDER = Object.keys(STEPS);
const HEARTBEAT_MS = 3000;

// It outlives a change of tab or of language: in the simulator, the pawns are on another tab.
let teaching = null;
let tabs;
addEventListener("beforeunload", (event) => teaching?.marks.length > 1 && event.preventDefault());

export function mount(container, _subject, allTabs) {
  tabs = allTabs;
  return teaching ? showStep(container, teaching.step) : showList(container);
}

function showList(container, outcome) {
  teaching = null;
  return show(container, async () => {
    const { chosen, fault, boards } = await call("camera");
    const messages = new Messages();
    if (outcome) messages.tell(outcome.done, outcome.notes);
    else if (fault) messages.complain(fault);
    const choose = async () => (await act(messages, "camera-choose")) && showList(container);
    const actions = {
      teach: chosen && ((key) => begin(container, messages, key)),
      async paint(key) {
        const proposal = await act(messages, "camera-colours", { board: key });
        if (proposal) tabs.open("editor", proposal);
      },
    };
    const toPaint = boards.find(({ key, taught, painted }) => taught && painted && key === outcome?.key);
    return [
      heading(words("camera.heading")),
      !outcome && html("p", { class: "hint" }, words("camera.intro")),
      !chosen && offer("camera.not-chosen", "camera.choose", choose),
      messages.element,
      toPaint && offer("camera.colours.offer", "camera.colours.see", () => actions.paint(toPaint.key)),
      html(
        "ul",
        { class: "cards" },
        boards.map((board) => card(board, actions)),
      ),
      html("p", { class: "hint" }, words("camera.privacy")),
    ];
  });
}

const offer = (text, label, onClick) =>
  html(
    "div",
    { class: "card entries" },
    html("p", {}, words(text)),
    button(words(label), onClick, { class: "main" }),
  );

function card({ key, name, status, taught, painted }, { teach, paint }) {
  const action = (label, run) =>
    button(words(label), () => run(key), {
      "aria-label": words("boards.action", { action: words(label), name }),
    });
  return html(
    "li",
    { class: "card" },
    html("strong", {}, name),
    html("span", { class: taught ? "hint" : "hint wanting" }, status),
    html(
      "div",
      { class: "row" },
      teach && action(taught ? "camera.teach-again" : "camera.teach", teach),
      taught && painted && action("camera.colours.label", paint),
    ),
  );
}

async function begin(container, messages, board, earlier) {
  const begun = await act(messages, "teaching-begin", { board });
  if (!begun) return;
  teaching = new Teaching(board, begun, earlier);
  showStep(container, ORDER[0]);
}

function showStep(container, name) {
  const [mine, index, messages] = [teaching, ORDER.indexOf(name), new Messages()];
  mine.step = name;

  async function back() {
    if (index > 0) return showStep(container, ORDER[index - 1]);
    const answers = [{ label: words("camera.leave") }];
    if (mine.marks.length > 1 && !(await ask(messages.element, words("camera.ask-leave"), answers))) {
      return container.isConnected && onBack(VIEW, back);
    }
    await mine.call("end").catch(() => {});
    showList(container);
  }

  function build() {
    const step = STEPS[name](mine, messages);
    async function next() {
      const reply = await step.finish();
      if (!reply || teaching !== mine) return;
      if (index + 1 < ORDER.length) showStep(container, ORDER[index + 1]);
      else showList(container, reply);
    }
    const count = words("camera.step", { name: mine.name, step: index + 1, of: ORDER.length });
    repeat(messages.element, HEARTBEAT_MS, async () => {
      const { open } = await mine.call("stay").catch(() => ({ open: true }));
      if (!open && !mine.saving && messages.element.isConnected) showEnded(container);
    });
    return [
      html("div", {}, html("p", { class: "hint" }, count), heading(words(`camera.${name}.heading`))),
      html("div", { class: "teaching", "data-step": name }, step.elements),
      html(
        "div",
        { class: "save-bar" },
        messages.element,
        button(words("camera.back"), back),
        button(words(`camera.${name}.next`), next, { class: "main" }),
      ),
    ];
  }
  return show(container, build, back);
}

/** The box has ended the teaching. What was marked is offered again in the next one. */
function showEnded(container) {
  const [earlier, messages] = [teaching, new Messages()];
  const again = () => begin(container, messages, earlier.board, earlier);
  const leave = () => showList(container);
  const build = () => [
    heading(earlier.name),
    html("p", {}, words("camera.ended")),
    messages.element,
    html(
      "div",
      { class: "row" },
      button(words("camera.back"), leave),
      button(words("camera.resume"), again, { class: "main" }),
    ),
  ];
  return show(container, build, leave);
}
