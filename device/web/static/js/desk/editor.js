// The boards tab: the list of boards, and the frame round each kind of editor.

import { call } from "../api.js";
import { onBack, VIEW } from "../back.js";
import { html } from "../dom.js";
import { Checker } from "./checker.js";
import { openingForm } from "./opening-form.js";
import { paintForm } from "./paint-form.js";
import { act, ask, button, heading, Messages, show, words } from "./parts.js";
import { once } from "./taps.js";
import { trackForm } from "./track-form.js";

const FORMS = { speedway: paintForm, track: trackForm, mill: openingForm };
// Enough for the box to see that a file is over its limit, and to say so.
const MOST_BYTES_SENT = 256 * 1024 + 1;

// It outlives a change of tab or of language, so that nothing typed is lost.
let draft = null;
const unsaved = () => draft !== null && JSON.stringify(draft.opened.form) !== draft.untouched;
addEventListener("beforeunload", (event) => unsaved() && event.preventDefault());

/** `subject` is a board's key, or the camera's proposal: a `key` and its `colours`. */
export function mount(container, subject) {
  if (subject?.colours) return showProposal(container, subject);
  if (subject && !unsaved()) {
    return showEditor(container, async () => begin(await call("board-open", { key: subject })));
  }
  if (!draft) return showList(container);
  return showEditor(container, async () => {
    const kept = draft;
    const { key, game, form, revision, kind, start } = kept.opened;
    // Only for its words. If the board has gone, saving will say so.
    const fresh = await call("board-open", { key, start }).catch(() => null);
    if (fresh?.kind === kind) kept.opened = { ...fresh, game, form, revision };
    return kept.opened;
  });
}

/** The proposal is a change like any other: it is stored only by Save. */
async function showProposal(container, { key, colours, doubtful }) {
  if (unsaved()) {
    await mount(container);
    const answers = [{ label: words("boards.leave") }];
    if (!(await ask(container.firstChild, words("boards.ask-leave"), answers))) return;
  }
  await showEditor(container, async () => {
    const opened = begin(await call("board-open", { key }));
    Object.assign(opened.form, { colours, learning: !Object.keys(colours).length });
    const found = Object.entries(colours).map(([ink, at]) => `${opened.colours[ink]}: ${at.join(", ")}`);
    const doubts = doubtful.length ? [words("paint.doubtful", { places: doubtful.join(", ") })] : [];
    const lead = words(found.length ? "paint.proposed" : "paint.none-proposed");
    opened.notes.unshift([lead, ...found].join("\n"), ...doubts);
    return opened;
  });
}

function begin(opened) {
  draft = { opened, untouched: JSON.stringify(opened.form) };
  return opened;
}

function showEditor(container, open) {
  async function leave() {
    const answers = [{ label: words("boards.leave") }];
    if (!unsaved() || (await ask(container.firstChild, words("boards.ask-leave"), answers))) {
      showList(container);
    } else if (container.isConnected) onBack(VIEW, leave);
  }
  return show(container, async () => editor(container, await open(), leave), leave);
}

function showList(container, outcome) {
  draft = null;
  return show(container, async () => {
    const { boards, faults } = await call("boards", {});
    const messages = new Messages();
    if (outcome) messages.tell(outcome.done, outcome.notes);
    const change = async (name, payload) => {
      const reply = await act(messages, name, payload);
      if (reply) showList(container, reply);
    };
    const open = async (key) => {
      const opened = await act(messages, "board-open", { key });
      if (opened) showEditor(container, () => begin(opened));
    };
    const actions = {
      open,
      remove: (key) => change("board-remove", { key }),
      download: async (key) => download(await act(messages, "board-download", { key })),
    };
    return [
      heading(words("boards.heading")),
      html("p", { class: "hint" }, words("boards.intro")),
      html(
        "div",
        { class: "row" },
        button(words("boards.new"), () => open(""), { class: "main" }),
        uploader((file) => change("board-upload", file)),
      ),
      messages.element,
      html(
        "ul",
        { class: "cards" },
        boards.map((board) => card(board, actions)),
        faults.map((fault) => faultCard(fault, (file) => change("board-fault-remove", { file }))),
      ),
    ];
  });
}

function card({ key, name, kind, status, wanting, file, ours, warnings }, actions) {
  const action = (label, run) =>
    button(label, () => run(key), {
      "aria-label": words("boards.action", { action: label, name }),
    });
  return html(
    "li",
    { class: "card" },
    html("strong", {}, name),
    html("span", { class: wanting ? "hint wanting" : "hint" }, status),
    warnings.map((text) => html("p", { class: "warning" }, text)),
    html(
      "div",
      { class: "row" },
      kind && action(words("boards.edit"), actions.open),
      file && action(words("boards.download"), actions.download),
      ours && action(words("remove"), actions.remove),
    ),
  );
}

function faultCard({ file, problem }, remove) {
  const messages = new Messages();
  messages.complain(`${words("boards.unreadable")}\n${problem}`);
  const label = words("boards.action", { action: words("remove"), name: file });
  return html(
    "li",
    { class: "card" },
    html("strong", {}, file),
    messages.element,
    html(
      "div",
      { class: "row" },
      button(words("remove"), () => remove(file), { "aria-label": label }),
    ),
  );
}

function uploader(upload) {
  const input = html("input", { type: "file", hidden: "" });
  input.addEventListener("change", () => {
    const [file] = input.files;
    if (!file) return;
    const reader = new FileReader();
    reader.addEventListener("loadend", () => {
      // So that the same file can be picked again, once corrected.
      input.value = "";
      upload({ name: file.name, content: reader.result?.split("base64,")[1] ?? "" });
    });
    reader.readAsDataURL(file.slice(0, MOST_BYTES_SENT));
  });
  return [button(words("boards.upload"), () => (once(), input.click())), input];
}

function download(file) {
  if (!file) return;
  const href = URL.createObjectURL(new Blob([file.text], { type: "application/toml" }));
  html("a", { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Each kind of form changes `opened.form` in place. */
function editor(container, opened, leave) {
  const [notes, messages] = [new Messages(), new Messages()];
  const checker = new Checker(opened, messages);
  notes.tell("", opened.notes);

  async function save() {
    const { key, game, form, revision } = opened;
    checker.hold();
    const reply = await act(messages, "board-save", { key, game, form, revision });
    if (reply) showList(container, reply);
    else checker.reveal();
  }

  // The name is the family's own, whichever game they start from.
  async function startFrom(start) {
    const withoutName = (form) => JSON.stringify({ ...form, name: {} });
    const hasWork = withoutName(opened.form) !== withoutName(JSON.parse(draft.untouched));
    const answers = [{ label: words("boards.start-again") }];
    if (hasWork && !(await ask(messages.element, words("boards.ask-start"), answers))) return;
    const fresh = await act(messages, "board-open", { key: "", start });
    if (!fresh || !messages.element.isConnected) return;
    checker.hold();
    begin(fresh).form.name = opened.form.name;
    showEditor(container, () => fresh);
  }

  return [
    html("div", { class: "row" }, button(words("boards.back"), leave), heading(opened.name)),
    notes.element,
    opened.starts && starts(opened, startFrom),
    FORMS[opened.kind](opened, checker),
    html(
      "div",
      { class: "save-bar" },
      messages.element,
      checker.expected,
      button(words("save"), save, { class: "main" }),
    ),
  ];
}

function starts(opened, startFrom) {
  const choice = ({ start, name }) =>
    button(name, () => startFrom(start), { "aria-pressed": start === opened.start });
  return html(
    "fieldset",
    { class: "starts" },
    html("legend", { class: "hint" }, words("boards.start-from")),
    html("div", { class: "row" }, opened.starts.map(choice)),
  );
}
