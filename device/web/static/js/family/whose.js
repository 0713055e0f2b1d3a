// Whose turn it is, or how the game has ended, large enough to read from a sofa.

import { byId, html } from "../dom.js";

export function showWhose(headline) {
  const whose = byId("whose");
  whose.hidden = !headline;
  if (!headline) return;
  const { colour, symbol, label, name } = headline;
  whose.dataset.colour = colour ?? "";
  const badge = { class: "badge", "data-symbol": symbol, "aria-hidden": "true" };
  const player = colour ? [html("span", badge), html("small", {}, label)] : [];
  whose.replaceChildren(...player, html("strong", {}, name));
}
