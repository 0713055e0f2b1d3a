// Marking the spots on the empty board: corners or a trace first, and then dragging what is off.

import { html, setText, svg } from "../../dom.js";
import { button, words } from "../parts.js";
import { followFingers } from "./fingers.js";
import { at, line, Photo } from "./photo.js";
import { apart, CORNERS, millDiagram, SHAPES, turned } from "./shapes.js";
import { UNMARKED } from "./teaching.js";

const GRIP_PX = 22;
const TRACE_STEP_PX = 5;
const TRACING_SHARE = 0.45;
const ZOOM_STEP = 1.6;
// Neighbours nearer than this on the screen have no room for all their names.
const CROWDED_PX = 21;

export function markStep(teaching, messages) {
  const shape = SHAPES[teaching.kind];
  const photo = new Photo(words("camera.mark.photo"));
  const [instruction, aside] = [html("p", { "aria-live": "polite" }), html("div")];
  const snap = html("input", { type: "checkbox", "aria-label": words("camera.mark.snap") });
  const snapTick = html("label", { class: "tick" }, snap, words("camera.mark.auto"));
  let spreading = Promise.resolve();
  let typicalGap = Infinity;

  const tool = (name, onClick, sign) =>
    button(sign ?? words(`camera.mark.${name}`), onClick, {
      "aria-label": words(`camera.mark.${name}`),
    });
  const tools = {
    out: tool("zoom-out", () => photo.zoomBy(1 / ZOOM_STEP), "−"),
    in: tool("zoom-in", () => photo.zoomBy(ZOOM_STEP), "+"),
    undo: tool("undo", () => (teaching.marks.pop(), messages.tell(""), draw())),
    clear: tool("clear", () => (change(UNMARKED), photo.glideTo([0, 0], 1))),
    turn: tool("turn", () => change(turned(teaching.marked))),
  };
  snap.addEventListener("change", () => change({ snap: snap.checked }));

  /** Makes a new state of the marks, and has the box spread the spots once it can. */
  function change(changes) {
    const before = teaching.marked;
    const marks = { ...before, found: false, given: false, ...changes };
    teaching.marks.push(marks);
    messages.tell("");
    draw();
    if (marks.spots || marks.traces.length === shape.traces.length) {
      spreading = spreading.then(() => spread(marks, !before.spots));
    }
  }

  async function spread(marks, isFirst) {
    const { traces, pinned } = marks;
    photo.element.classList.add("working");
    try {
      marks.spots = (await teaching.call("spread", { traces, pinned, snap: marks.snap })).spots;
      if (isFirst) photo.frame(Object.values(marks.spots));
    } catch (error) {
      teaching.marks = teaching.marks.filter((each) => each !== marks);
      messages.complain(error.message);
    }
    photo.element.classList.remove("working");
    draw();
  }

  const endTrace = (trace) => change({ traces: [...teaching.marked.traces, trace], drawn: [] });

  function take(point) {
    const { spots, traces } = teaching.marked;
    if (spots) return takeSpot(point);
    return traces.length < shape.traces.length ? takeTrace() : undefined;
  }

  function takeTrace() {
    const { drawn, traces } = teaching.marked;
    let stroke = [];
    return {
      move(point) {
        if (shape.byTaps || !stroke.length) stroke = [point];
        else if (apart(point, stroke.at(-1)) >= TRACE_STEP_PX * Math.max(photo.unit, 1)) stroke.push(point);
        draw({ ...teaching.marked, drawn: [...drawn, ...stroke] });
        return point;
      },
      drop(isTap) {
        if (isTap && !shape.byTaps && !drawn.length && !traces.length && !photo.isZoomed) {
          photo.zoomIn(stroke[0], TRACING_SHARE);
          return draw();
        }
        const whole = shape.finished([...drawn, ...stroke]);
        if (whole) endTrace(whole);
        else change({ drawn: [...drawn, ...stroke] });
        if (!shape.byTaps) photo.follow(whole ? whole[0] : stroke.at(-1));
      },
      cancel: () => draw(),
    };
  }

  /** The spot keeps its distance from the finger, so that it can be held from beside it. */
  function takeSpot(grip) {
    const far = (spot) => apart(teaching.marked.spots[spot], grip);
    const spot = teaching.names.reduce((a, b) => (far(b) < far(a) ? b : a));
    if (far(spot) > GRIP_PX * photo.unit) return undefined;
    const from = teaching.marked.spots[spot];
    let to = from;
    const moved = () => ({
      spots: { ...teaching.marked.spots, [spot]: to },
      pinned: { ...teaching.marked.pinned, [spot]: to },
    });
    return {
      move(point) {
        to = photo.within(from.map((px, axis) => px + point[axis] - grip[axis]));
        draw({ ...teaching.marked, ...moved() }, spot);
        return to;
      },
      drop: () => (apart(from, to) < 2 * photo.unit ? draw() : change(moved())),
      cancel: () => draw(),
    };
  }

  function draw(marks = teaching.marked, held = undefined) {
    const { spots, traces, drawn } = marks;
    photo.marks.replaceChildren(...(spots ? spotMarks(marks, held) : traceMarks(marks)));
    const isAllPinned = Object.keys(marks.pinned).length === teaching.names.length;
    tools.undo.disabled = teaching.marks.length === 1;
    tools.clear.disabled = !spots && !traces.length && !drawn.length;
    tools.turn.hidden = !(spots && shape.byTaps);
    snap.checked = marks.snap;
    snapTick.hidden = !spots || isAllPinned || shape.byTaps;
    const corner = CORNERS[spots ? 0 : teaching.marked.drawn.length];
    if (shape.byTaps) aside.replaceChildren(millDiagram([[corner]]));
    instruct();
  }

  function instruct() {
    const { spots, traces, drawn, found } = teaching.marked;
    const asked = shape.traces[traces.length];
    const isBeginning = !shape.byTaps && !traces.length && !drawn.length && !photo.isZoomed;
    let key = `${asked}.${isBeginning ? "find" : "draw"}`;
    if (spots) key = found ? "found" : `adjust.${teaching.kind}`;
    else if (!asked) key = "spreading";
    else if (shape.byTaps) key = `${asked}.${drawn.length}`;
    setText(instruction, words(`camera.mark.${key}`, { last: teaching.names.at(-1) }));
    photo.element.classList.toggle("crowded", typicalGap / photo.unit < CROWDED_PX);
  }

  function traceMarks({ traces, drawn }) {
    const ends = shape.byTaps ? drawn : [drawn[0], drawn.at(-1)].filter(Boolean);
    return [
      ...[...traces, drawn].map((trace) => line(trace, "trace")),
      ...ends.map((point) => at(point, {}, svg("circle", { class: "spot pinned", r: 5 }))),
    ];
  }

  function spotMarks({ spots, pinned }, held) {
    const lines = shape.lines(teaching.names).map((names) => names.map((name) => spots[name]));
    const gaps = teaching.names.slice(1).map((name, i) => apart(spots[name], spots[teaching.names[i]]));
    typicalGap = gaps.sort((a, b) => a - b)[gaps.length >> 1];
    const isAllPinned = Object.keys(pinned).length === teaching.names.length;
    const mark = (spot) => {
      const kind = spot === held || (pinned[spot] && !isAllPinned) ? "spot pinned" : "spot";
      const circle = svg("circle", { class: kind, r: 5 });
      return at(spots[spot], { "data-spot": spot }, circle, label(spots, spot));
    };
    return [...lines.map((points) => line(points, "joint")), ...teaching.names.map(mark)];
  }

  /** It stands beside the spot, and leaves the printed number to be read. */
  function label(spots, spot) {
    const { text, always, awayFrom } = shape.label(spot, teaching.names);
    if (!text) return undefined;
    const from = spots[awayFrom] ?? [spots[spot][0] - 1, spots[spot][1] + 1];
    const length = apart(from, spots[spot]) || 1;
    const [x, y] = spots[spot].map((px, axis) => ((px - from[axis]) / length) * 17);
    return svg("text", { class: always ? "name" : "name minor", x, y }, text);
  }

  /** For a track that ends where the finger stopped, going on is what ends the trace. */
  async function finish() {
    await spreading;
    const { spots, drawn } = teaching.marked;
    if (!spots && shape.endsByButton && drawn.length > 1) return endTrace(drawn);
    if (!spots) return messages.complain(words("camera.mark.unfinished"));
    const reply = await teaching.act(messages, "mark", { spots });
    if (reply) [teaching.pawns, teaching.marked.given] = [reply.pawns, true];
    return reply;
  }

  const elements = [
    html("div", { class: "with-aside instruction" }, instruction, aside),
    photo.element,
    html("div", { class: "row tools" }, Object.values(tools), snapTick),
  ];
  photo.element.classList.add("marking");
  photo.onZoom = instruct;
  followFingers(photo, take);
  draw();
  photo.show(teaching.empty).then(() => {
    if (teaching.marked.spots) photo.frame(Object.values(teaching.marked.spots));
  });
  return { elements, finish };
}
