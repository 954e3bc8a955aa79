// Making elements. Every string becomes a text node, so a name can never become markup.

/** `element("li.bad", { title }, "text", child)`. A property that starts with `on` is a listener. */
function element(selector, properties = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const isDrawing = ["svg", "path", "circle"].includes(tag);
  const made = isDrawing ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  made.classList.add(...classes);
  for (const [name, value] of Object.entries(properties)) {
    if (name.startsWith("on")) made.addEventListener(name.slice(2), value);
    else made.setAttribute(name, value);
  }
  made.append(...children.flat(Infinity).filter((child) => child !== null && child !== undefined && child !== false));
  return made;
}

const button = (text, onclick, properties = {}) => element("button", { onclick, ...properties }, text);
const chip = (text, tone) => element(tone ? `span.chip.${tone}` : "span.chip", {}, text);
const spacer = () => element("span.grow");
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const readData = (id) => JSON.parse(document.getElementById(id).textContent);
const pngAddress = (base64) => `data:image/png;base64,${base64}`;
const shellWord = (text) => (/^[\w.:\/-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`);

/** A command, and a button that copies it. */
function commandLine(command) {
  const code = element("code", {}, command);
  const copy = button("Copy", async () => {
    getSelection().selectAllChildren(code);
    try {
      await navigator.clipboard.writeText(command);
      copy.textContent = "Copied";
    } catch {
      copy.textContent = "Selected";
    }
  });
  return [code, copy];
}

/** Calls `move` when the pointer goes down on `target`, and while it is dragged. */
function onDrag(target, move) {
  let last;
  const follow = (event) => {
    move(event, event.clientX - last.clientX, event.clientY - last.clientY);
    last = event;
  };
  target.addEventListener("pointerdown", (event) => {
    target.setPointerCapture(event.pointerId);
    last = event;
    follow(event);
  });
  target.addEventListener("pointermove", (event) => target.hasPointerCapture(event.pointerId) && follow(event));
}

/** How far across `target` the pointer is, from 0 to 1. */
function fractionAcross(target, event) {
  const box = target.getBoundingClientRect();
  return clamp((event.clientX - box.left) / box.width, 0, 1);
}
