// Pairs with the box: by the code in a scanned address, or else by a typed one.

import { post } from "../api.js";
import { once } from "../desk/taps.js";
import { byId, setText } from "../dom.js";
import { setTexts } from "../texts.js";

const PATIENCE_MS = 5000;
// An unpaired page has no socket, so it asks.
const ASK_AGAIN_MS = 2000;

let scanned = location.pathname.slice(1);
// A bookmark should not keep a code.
history.replaceState(null, "", "/");

/** Resolves once this browser is paired. Throws if the box can't be reached. */
export async function getPaired() {
  const paired = await greet();
  const code = scanned;
  scanned = "";
  if (!paired && !(code && (await attempt(code)))) await askForCode();
}

/** Takes the box's language, and says whether this browser is paired. */
async function greet() {
  const impatience = new AbortController();
  setTimeout(() => impatience.abort(), PATIENCE_MS);
  const { paired, texts } = await (await fetch("/hello", { signal: impatience.signal })).json();
  if (texts.language !== document.documentElement.lang) setText(byId("pairing-refusal"), "");
  setTexts(texts);
  return paired;
}

async function attempt(code) {
  setText(byId("pairing-refusal"), "");
  try {
    await post("/pair", { code });
    return true;
  } catch (error) {
    setText(byId("pairing-refusal"), error.message);
    return false;
  }
}

async function askForCode() {
  const [form, field] = [byId("pairing"), byId("code")];
  document.body.dataset.link = "unpaired";
  document.title = "Boardside";
  setText(byId("link"), "");
  form.reset();
  form.hidden = false;
  field.focus();
  let asking, sending;
  await new Promise((done) => {
    // Another tab may pair meanwhile.
    asking = setInterval(() => greet().then((paired) => paired && done(), () => {}), ASK_AGAIN_MS);
    form.onsubmit = async (event) => {
      event.preventDefault();
      once();
      if (sending) return;
      sending = true;
      if (await attempt(field.value.replace(/\D/g, ""))) done();
      else field.select();
      sending = false;
    };
  });
  clearInterval(asking);
  form.hidden = true;
}
