// The browser's Back steps out of what is open. Each open level has one entry in the history.

export const TAB = 0;
export const VIEW = 1;

const steps = [];
let rewinding = false;
const depth = () => history.state?.depth ?? 0;

// After a reload, nothing is open.
history.replaceState(null, "");
// Or a form would jump away from behind the question whether to leave it.
history.scrollRestoration = "manual";

/** Says what Back does at a level, or with no `step` that the level is closed. Deeper ones close. */
export function onBack(level, step) {
  steps.splice(level, steps.length, ...(step ? [step] : []));
  matchHistory();
}

function matchHistory() {
  if (rewinding) return;
  while (depth() < steps.length) history.pushState({ depth: depth() + 1 }, "");
  rewinding = depth() > steps.length;
  if (rewinding) history.go(steps.length - depth());
}

addEventListener("popstate", () => {
  const [step] = rewinding ? [] : steps.splice(depth());
  rewinding = false;
  if (step) document.querySelector("dialog[open]")?.close();
  step?.();
  matchHistory();
});
