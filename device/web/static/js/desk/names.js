// The names tab.

import { call } from "../api.js";
import { html } from "../dom.js";
import { act, button, heading, labelled, Messages, show, words } from "./parts.js";

export function mount(container) {
  return show(container, async () => {
    const messages = new Messages();
    const list = html("ul", { class: "names" });
    const count = html("p", { class: "hint" });
    const newName = html("input", { autocomplete: "off", autocapitalize: "words" });

    function showNames({ names, most }) {
      // What is being typed in other rows stays.
      const rows = new Map([...list.children].map((row) => [row.dataset.name, row]));
      const wanted = names.map((name) => rows.get(name) ?? nameRow(name, change));
      // So does the focus, while a name is being put right.
      const focused = document.activeElement;
      list.replaceChildren(...wanted);
      if (list.contains(focused)) focused.focus({ preventScroll: true });
      count.textContent = words("names.count", { n: names.length, most });
    }

    async function change(old, typed) {
      const name = typed.trim();
      if (name === old) return;
      const reply = await act(messages, "name-change", { old, new: name });
      // It may have been refused because another phone has changed the list.
      if (!reply) return call("names").then(showNames, () => {});
      showNames(reply);
      const outcome = !old ? "added" : name ? "changed" : "removed";
      messages.tell(words(`names.${outcome}`, { name: name || old }));
      if (!old) newName.value = "";
      // The row that had the focus is gone. A field would call up a phone's keyboard.
      (old ? title : newName).focus({ preventScroll: true });
    }

    const title = heading(words("names.heading"));
    showNames(await call("names", {}));
    return [
      title,
      html("p", { class: "hint" }, words("names.intro")),
      form(
        () => change("", newName.value),
        labelled(words("names.new"), newName, "wide"),
        html("button", { class: "main" }, words("names.add")),
      ),
      messages.element,
      list,
      count,
    ];
  });
}

function form(submit, ...children) {
  const element = html("form", { class: "row name-row" }, children);
  element.addEventListener("submit", (event) => (event.preventDefault(), submit()));
  return element;
}

function nameRow(name, change) {
  const label = words("names.name", { name });
  const input = html("input", { value: name, autocomplete: "off", "aria-label": label });
  const save = html(
    "button",
    { hidden: "", "aria-label": words("names.save", { name }) },
    words("save"),
  );
  input.addEventListener("input", () => (save.hidden = input.value === name));
  const remove = button(words("remove"), () => change(name, ""), {
    "aria-label": words("names.remove", { name }),
  });
  return html(
    "li",
    { "data-name": name },
    form(() => change(name, input.value), input, save, remove),
  );
}
