// The connection to the box, which mends itself.

import { byId, setText } from "./dom.js";
import { say } from "./texts.js";

const RETRY_MS = 1000;

/**
 * `onNews` gets the topics that changed, and all of them after each connection.
 * `ready` is awaited before each attempt, and throws if the box is out of reach.
 * A connection that is silent for `longestSilenceMs` is given up for a new one.
 */
export function connect({ onNews, onLost, lostText, ready, longestSilenceMs }) {
  let socket, watchdog;

  function show(state) {
    document.body.dataset.link = state;
    for (const part of document.querySelectorAll("main, nav, .switches")) part.inert = state === "off";
    setText(byId("link"), state === "off" ? say(lostText) : "");
  }

  function expectNews() {
    clearTimeout(watchdog);
    if (longestSilenceMs) watchdog = setTimeout(lose, longestSilenceMs);
  }

  function lose() {
    clearTimeout(watchdog);
    if (socket) {
      socket.onmessage = socket.onclose = null;
      socket.close();
    }
    socket = null;
    show("off");
    onLost();
    setTimeout(open, RETRY_MS);
  }

  async function open() {
    try {
      await ready?.();
    } catch {
      return lose();
    }
    socket = new WebSocket(`ws://${location.host}/socket`);
    socket.onmessage = (message) => {
      expectNews();
      if (document.body.dataset.link !== "on") show("on");
      onNews(JSON.parse(message.data));
    };
    socket.onclose = lose;
    expectNews();
  }

  open();
  return function send(command) {
    if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(command));
  };
}
