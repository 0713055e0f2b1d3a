// A picture from the camera with marks over it, which can be zoomed and moved about.

import { clamp } from "../../boards/geometry.js";
import { html, svg } from "../../dom.js";

const MOST_ZOOM = 10;
const GLIDE_MS = 250;
const LOUPE_PX = 112;
const LOUPE_ZOOM = 2;

let count = 0;

/** Something drawn at a point of the picture, in the screen's pixels whatever the zoom. */
export const at = ([x, y], attributes, ...children) =>
  svg(
    "g",
    { transform: `translate(${x} ${y})`, ...attributes },
    svg("g", { class: "unzoomed" }, ...children),
  );

export const line = (points, kind) => svg("polyline", { class: kind, points: points.join(" ") });

export class Photo {
  marks = svg("g");
  /** Called once the zoom has changed. */
  onZoom = () => {};
  #image = svg("image");
  #scene = svg("g", { id: `photo-${++count}` }, this.#image, this.marks);
  #view = svg("svg", { class: "view", role: "img" }, this.#scene);
  #loupe = svg("svg", { class: "loupe" }, svg("use", { href: `#${this.#scene.id}` }));
  #glass = html("div", { class: "glass", hidden: "" }, this.#loupe);
  element = html("div", { class: "photo" }, this.#view, this.#glass);
  #size = [16, 9];
  #centre = [0, 0];
  #zoom = 1;
  #glide;

  constructor(label) {
    this.#view.setAttribute("aria-label", label);
    new ResizeObserver(() => this.#look(this.#centre, this.#zoom)).observe(this.element);
  }

  /** `size` is the camera's, in whose pixels the marks are, even if the picture is sent smaller. */
  async show({ picture, size }) {
    const href = `data:image/jpeg;base64,${picture}`;
    // Or a live picture would blink.
    await Object.assign(new Image(), { src: href })
      .decode()
      .catch(() => {});
    const [width, height] = (this.#size = size);
    for (const [name, value] of Object.entries({ href, width, height })) {
      this.#image.setAttribute(name, value);
    }
    this.element.style.setProperty("--shape", width / height);
    this.#look(this.#centre, this.#zoom);
  }

  /** The picture's pixels in one of the screen's. */
  get unit() {
    return this.#fittingUnit() / this.#zoom;
  }

  get isZoomed() {
    return this.#zoom > 1;
  }

  /** The point of the picture under a pointer, or the nearest one. */
  pointOf({ clientX, clientY }) {
    const { x, y, width, height } = this.element.getBoundingClientRect();
    const offset = [clientX - x - width / 2, clientY - y - height / 2];
    return this.within(offset.map((px, axis) => this.#centre[axis] + px * this.unit));
  }

  within(point) {
    return point.map((px, axis) => Math.round(clamp(px, 0, this.#size[axis] - 1) * 10) / 10);
  }

  moveBy(screenPx) {
    this.#look(
      screenPx.map((px, axis) => this.#centre[axis] - px * this.unit),
      this.#zoom,
    );
  }

  zoomBy(factor, fixed = this.#centre) {
    const zoom = clamp(this.#zoom * factor, 1, MOST_ZOOM);
    this.#look(
      fixed.map((px, axis) => px + ((this.#centre[axis] - px) * this.#zoom) / zoom),
      zoom,
    );
  }

  /** Glides to a point, with that share of the picture's width in view. */
  zoomIn(point, share) {
    this.glideTo(point, (this.#fittingUnit() * this.element.clientWidth) / (share * this.#size[0]));
  }

  /** Glides to where all these points are in view. */
  frame(points) {
    const ends = [0, 1].map((axis) => points.map((point) => point[axis]));
    const [low, high] = [Math.min, Math.max].map((pick) => ends.map((all) => pick(...all)));
    const room = this.#frame().map((px) => px - 56);
    const unit = Math.max(...room.map((px, axis) => (high[axis] - low[axis]) / px));
    this.glideTo(
      low.map((px, axis) => (px + high[axis]) / 2),
      this.#fittingUnit() / unit,
    );
  }

  /** Makes room ahead of a trace that has come near the edge. */
  follow(point) {
    const reach = this.#frame().map((px) => (px * this.unit) / 2);
    const off = point.map((px, axis) => px - this.#centre[axis]);
    if (off.every((px, axis) => Math.abs(px) < 0.6 * reach[axis])) return;
    this.glideTo(point.map((px, axis) => px + 0.4 * off[axis]));
  }

  glideTo(centre, zoom = this.#zoom) {
    const [from, began] = [[...this.#centre, this.#zoom], performance.now()];
    const to = [...centre, clamp(zoom, 1, MOST_ZOOM)];
    const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const step = () => {
      const share = isCalm ? 1 : Math.min((performance.now() - began) / GLIDE_MS, 1);
      const [x, y, now] = from.map((value, index) => value + (to[index] - value) * share);
      this.#look([x, y], now);
      if (share === 1) return;
      this.element.setAttribute("aria-busy", "true");
      this.#glide = requestAnimationFrame(step);
    };
    step();
  }

  hold() {
    cancelAnimationFrame(this.#glide);
    this.element.removeAttribute("aria-busy");
  }

  /** Shows what a finger hides, in the top corner that is farther from it. No point puts it away. */
  magnify(point) {
    this.#glass.hidden = !point;
    if (!point) return;
    const unit = this.unit / LOUPE_ZOOM;
    const side = LOUPE_PX * unit;
    this.#loupe.setAttribute("viewBox", [...point.map((px) => px - side / 2), side, side].join(" "));
    this.#loupe.style.setProperty("--unit", unit);
    this.#glass.dataset.side = point[0] < this.#centre[0] ? "right" : "left";
  }

  #frame() {
    return [this.element.clientWidth, this.element.clientHeight];
  }

  #fittingUnit() {
    return Math.max(...this.#frame().map((px, axis) => this.#size[axis] / px));
  }

  #look(centre, zoom) {
    this.hold();
    if (!this.element.clientWidth) return;
    this.#zoom = zoom;
    const seen = this.#frame().map((px) => px * this.unit);
    this.#centre = centre.map((px, axis) => {
      const half = Math.min(seen[axis], this.#size[axis]) / 2;
      return clamp(px, half, this.#size[axis] - half);
    });
    const corner = this.#centre.map((px, axis) => px - seen[axis] / 2);
    this.#view.setAttribute("viewBox", [...corner, ...seen].join(" "));
    this.#view.style.setProperty("--unit", this.unit);
    this.onZoom();
  }
}
