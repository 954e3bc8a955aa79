// Expected, actual and diff: side by side, under a slider or blinking, with one zoom for all.

/** The layers of each pane. A pane with two shows one on each side of the slider, or each in turn. */
const MODES = {
  "Side by side": [["expected"], ["actual"], ["diff"]],
  Slider: [["expected", "actual"]],
  Blink: [["expected", "actual"]],
  Expected: [["expected"]],
  Actual: [["actual"]],
  Diff: [["diff"]],
};
const GREATEST_ZOOM = 64;
const GREATEST_FIT = 32;
const GRID_ZOOM = 10;
const KEY_PAN_PIXELS = 40;
const BLINK_MILLISECONDS = 450;

class Viewer {
  /** `pictures` has a PNG for each layer, and `area` is the box of the pixels that differ, if any. */
  constructor(pictures, area) {
    this.area = area;
    this.split = 0.5;
    this.panes = element("div.panes");
    this.zoomText = element("output.zoom");
    this.probe = element("output.probe.row", {}, "Drag or use the arrow keys to pan. Pinch, scroll with Ctrl, or press + and − to zoom. Point at a pixel to read it.");
    const names = pictures.expected ? Object.keys(MODES) : ["Actual"];
    this.modeButtons = names.map((name) => button(name, () => this.setMode(name)));
    const zoomButtons = [
      button("−", () => this.zoomBy(1 / 2), { "aria-label": "Zoom out" }),
      button("+", () => this.zoomBy(2), { "aria-label": "Zoom in" }),
      button("Fit", () => this.frame(null)),
      area && button("Zoom to change", () => this.zoomToChange()),
    ];
    const toolbar = element("div.toolbar.row", {}, this.modeButtons, spacer(), this.zoomText, zoomButtons);
    this.root = element("div.viewer", {}, toolbar, this.panes, this.probe);
    this.load(pictures).then(() => {
      this.setMode(names[0]);
      new ResizeObserver(() => this.refresh()).observe(this.panes);
    });
  }

  async load(pictures) {
    this.layers = {};
    for (const [name, png] of Object.entries(pictures)) {
      const image = element("img", { src: pngAddress(png) });
      await image.decode();
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d", { willReadFrequently: true });
      context.drawImage(image, 0, 0);
      this.layers[name] = context;
    }
    const largest = (side) => Math.max(...Object.values(this.layers).map((layer) => layer.canvas[side]));
    this.whole = [0, 0, largest("width"), largest("height")];
    this.framed = this.whole;
  }

  setMode(mode) {
    this.mode = mode;
    for (const each of this.modeButtons) each.setAttribute("aria-pressed", each.textContent === mode);
    this.views = MODES[mode].map((layers) => this.makeView(layers));
    this.panes.replaceChildren(...this.views.map((view) => view.pane));
    const fitting = (this.panes.clientWidth / this.views.length) * (this.whole[3] / this.whole[2]);
    this.panes.style.height = `clamp(240px, ${Math.round(fitting) + 64}px, 52vh)`;
    if (mode === "Slider") this.views[0].pane.append(element("span.tag.right", {}, "actual"), this.makeHandle());
    clearInterval(this.blinker);
    if (mode === "Blink") this.blinker = setInterval(() => this.blink(), BLINK_MILLISECONDS);
    this.refresh();
  }

  makeView(layers) {
    const [canvas, tag] = [element("canvas", { tabindex: 0, "aria-label": layers.join(" and ") }), element("span.tag", {}, layers[0])];
    this.followPointers(canvas);
    canvas.addEventListener("keydown", (event) => this.press(event));
    canvas.addEventListener("pointermove", (event) => this.read(this.pointAt(canvas, event).map(Math.floor)));
    canvas.addEventListener("dblclick", (event) => this.zoomBy(2, this.pointAt(canvas, event)));
    canvas.addEventListener("wheel", (event) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      this.zoomBy(2 ** clamp(-event.deltaY / 100, -0.5, 0.5), this.pointAt(canvas, event));
    });
    return { layers: [...layers], canvas, tag, pane: element("div.pane", {}, canvas, tag) };
  }

  /** The picture stays under the fingers: one pans it, and two zoom it as well. */
  followPointers(canvas) {
    const pointers = new Map();
    const grip = () => {
      const [one, other = one] = pointers.values();
      const spread = Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
      return { clientX: (one.clientX + other.clientX) / 2, clientY: (one.clientY + other.clientY) / 2, spread };
    };
    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      pointers.set(event.pointerId, event);
    });
    canvas.addEventListener("pointermove", (event) => {
      if (!pointers.has(event.pointerId)) return;
      const before = grip();
      pointers.set(event.pointerId, event);
      const after = grip();
      this.pan(before.clientX - after.clientX, before.clientY - after.clientY);
      if (before.spread > 0 && after.spread > 0) this.zoomBy(after.spread / before.spread, this.pointAt(canvas, after));
    });
    for (const end of ["pointerup", "pointercancel"]) canvas.addEventListener(end, (event) => pointers.delete(event.pointerId));
  }

  press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const way = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
    const factor = { "+": 2, "=": 2, "-": 1 / 2 }[event.key];
    if (way) this.pan(...way.map((along) => along * KEY_PAN_PIXELS));
    else if (factor) this.zoomBy(factor);
    else return;
    event.preventDefault();
  }

  makeHandle() {
    const handle = element("div.handle", { role: "slider", tabindex: 0, "aria-label": "Expected or actual" });
    const moveTo = (split) => {
      this.split = clamp(split, 0, 1);
      handle.style.left = `${this.split * 100}%`;
      handle.setAttribute("aria-valuenow", Math.round(this.split * 100));
      this.refresh();
    };
    onDrag(handle, (event) => moveTo(fractionAcross(this.panes, event)));
    handle.addEventListener("keydown", (event) => {
      const step = { ArrowLeft: -0.02, ArrowRight: 0.02 }[event.key];
      if (step) moveTo(this.split + step);
    });
    moveTo(this.split);
    return handle;
  }

  blink() {
    if (!this.root.isConnected) return clearInterval(this.blinker);
    const [view] = this.views;
    view.tag.textContent = view.layers.reverse()[0];
    this.refresh();
  }

  /** Keeps a box in view, or the whole picture, until the user pans or zooms. */
  frame(box) {
    this.framed = box ?? this.whole;
    this.refresh();
  }

  /** It never zooms out. If all of the change does not fit any closer, it goes to the nearest part. */
  zoomToChange() {
    if (this.fitting(this.area) > this.zoom) return this.frame(this.area);
    const [left, top, width] = this.area;
    const pixels = this.layers.diff.getImageData(...this.area).data;
    let [nearest, least] = [this.centre, Infinity];
    for (let at = 0; at < pixels.length / 4; at++) {
      // All else in the diff is grey.
      if (pixels[at * 4] === pixels[at * 4 + 1]) continue;
      const [x, y] = [left + (at % width) + 0.5, top + Math.floor(at / width) + 0.5];
      const distance = Math.hypot(x - this.centre[0], y - this.centre[1]);
      if (distance < least) [nearest, least] = [[x, y], distance];
    }
    this.centre = nearest;
    this.zoomBy(2);
  }

  /** The zoom at which a box fills a pane. */
  fitting(box) {
    const { clientWidth, clientHeight } = this.views[0].canvas;
    const margin = box === this.whole ? 16 : 32;
    const zoom = clamp(Math.min((clientWidth - margin) / box[2], (clientHeight - margin) / box[3]), 1 / 16, GREATEST_FIT);
    return zoom > 2 ? Math.floor(zoom) : zoom;
  }

  /** Moves the view by pixels of the screen. */
  pan(across, down) {
    if (across === 0 && down === 0) return;
    this.centre = [this.centre[0] + across / this.zoom, this.centre[1] + down / this.zoom];
    this.framed = null;
    this.refresh();
  }

  zoomBy(factor, fixed = this.centre) {
    const zoom = clamp(this.zoom * factor, 1 / 16, GREATEST_ZOOM);
    this.centre = this.centre.map((along, axis) => fixed[axis] + ((along - fixed[axis]) * this.zoom) / zoom);
    [this.zoom, this.framed] = [zoom, null];
    this.refresh();
  }

  /** Where the picture's top left corner is on a canvas. */
  origin(canvas) {
    const size = [canvas.clientWidth, canvas.clientHeight];
    return this.centre.map((along, axis) => Math.round(size[axis] / 2 - along * this.zoom));
  }

  pointAt(canvas, event) {
    const [box, [left, top]] = [canvas.getBoundingClientRect(), this.origin(canvas)];
    return [(event.clientX - box.left - left) / this.zoom, (event.clientY - box.top - top) / this.zoom];
  }

  read([x, y]) {
    const colours = ["expected", "actual"].flatMap((name) => {
      const layer = this.layers[name];
      if (!layer || x < 0 || y < 0 || x >= layer.canvas.width || y >= layer.canvas.height) return [];
      const levels = [...layer.getImageData(x, y, 1, 1).data.slice(0, 3)];
      return [[name, `#${levels.map((level) => level.toString(16).padStart(2, "0")).join("")}`]];
    });
    if (colours.length === 0) return;
    const swatches = colours.flatMap(([name, colour]) => [
      element("span.swatch", { style: `background: ${colour}` }),
      element("span", {}, `${name} ${colour}`),
    ]);
    const verdict = colours.length < 2 ? [] : [colours[0][1] === colours[1][1] ? chip("same") : chip("differs", "bad")];
    this.probe.replaceChildren(element("b", {}, `${x}, ${y}`), ...swatches, ...verdict);
    this.pointed = [x, y];
    this.refresh();
  }

  refresh() {
    if (this.framed) {
      const [x, y, width, height] = this.framed;
      this.zoom = this.fitting(this.framed);
      this.centre = [x + width / 2, y + height / 2];
    }
    this.zoomText.textContent = `${Math.round(this.zoom * 100)}%`;
    for (const view of this.views) this.draw(view);
  }

  draw({ canvas, layers }) {
    const { clientWidth: width, clientHeight: height } = canvas;
    [canvas.width, canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
    const [context, [left, top], zoom] = [canvas.getContext("2d"), this.origin(canvas), this.zoom];
    context.scale(devicePixelRatio, devicePixelRatio);
    context.imageSmoothingEnabled = zoom < 1;
    const paint = (name, from, to) => {
      const picture = this.layers[name].canvas;
      context.save();
      context.beginPath();
      context.rect(from * width, 0, (to - from) * width, height);
      context.clip();
      context.drawImage(picture, left, top, picture.width * zoom, picture.height * zoom);
      context.restore();
    };
    const split = this.mode === "Slider" ? this.split : 1;
    paint(layers[0], 0, split);
    if (split < 1) paint(layers[1], split, 1);

    const outline = ([x, y, across, down], colour, gap) => {
      context.strokeStyle = colour;
      context.strokeRect(left + x * zoom - gap, top + y * zoom - gap, across * zoom + 2 * gap, down * zoom + 2 * gap);
    };
    if (zoom >= GRID_ZOOM) {
      context.fillStyle = "#8884";
      for (let x = left % zoom; x < width; x += zoom) context.fillRect(x, 0, 1, height);
      for (let y = top % zoom; y < height; y += zoom) context.fillRect(0, y, width, 1);
      if (this.pointed) outline([...this.pointed, 1, 1], "#00e5ff", 0.5);
    }
    context.setLineDash([4, 3]);
    if (this.area) outline(this.area, "#ff4dff", 3.5);
  }
}
