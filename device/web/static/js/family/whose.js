// Whose turn it is, or how the game has ended, large enough to read from a sofa.

import { byId, html } from "../dom.js";
import { symbolOf } from "../view/pawns.js";

export function showWhose(headline) {
  const whose = byId("whose");
  whose.hidden = !headline;
  if (!headline) return;
  const { colour, label, name } = headline;
  whose.dataset.colour = colour ?? "";
  const badge = { class: "badge", "data-symbol": symbolOf(headline), "aria-hidden": "true" };
  const player = colour ? [html("span", badge), html("small", {}, label)] : [];
  whose.replaceChildren(...player, html("strong", {}, name));
}
