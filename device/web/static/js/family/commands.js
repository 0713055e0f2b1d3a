// Sends a phone's commands, one at a time, and shows why one was refused.

import { post } from "../api.js";
import { byId, setText } from "../dom.js";

const REFUSAL_MS = 8000;

let sending = false;
let refusalTimer;

/**
 * `moment` is the one that the page showed when the command was made. A tap on what is not
 * `offered` goes too, or the box could not tell a drumming finger. Its refusal is no news.
 */
export async function send(command, moment, offered = true) {
  if (sending) return;
  sending = true;
  clearTimeout(refusalTimer);
  setText(byId("refusal"), "");
  try {
    await post("/play", { ...command, moment });
  } catch (error) {
    if (offered) setText(byId("refusal"), error.message);
    refusalTimer = setTimeout(() => setText(byId("refusal"), ""), REFUSAL_MS);
  }
  sending = false;
}
