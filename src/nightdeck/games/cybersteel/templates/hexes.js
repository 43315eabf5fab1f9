// Panning, zooming, tapping and painting on a hex map. The server says what a hex means:
//   data-cell   the distance between hex centres, across and down; A1 is at the origin
//   data-pick   the address to go to, with the tapped hex added
//   data-do     a command, sent at once for a hex that is listed in data-now or, with data-anywhere, for any
//   data-arg    the argument of that command that takes the hex
//   data-brush  dragging gathers hexes for the command, instead of panning
//   data-follow the element to keep in view
// From the keyboard, the arrows move a cursor over the focused map, and Enter taps or paints its hex.
// Panning is the frame's own scrolling. The zoom is set outside the board, where no redraw reaches.

import { announce } from "/static/cue.js";
import { go, perform } from "/static/table.js";

/** A press that wanders no farther than this is a tap. */
const SLOP_PX = 6;
const ZOOM = { least: 0.2, most: 2.5, step: 1.3, thumb: 1, mouse: 0.8, roomy: 1.6 };
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const board = document.getElementById("board");
const frameNow = () => board.querySelector(".hex-frame");
const within = (value, least, most) => Math.min(Math.max(value, least), most);
let zoom, size, followed, press, pinch, dragged, cursor;
let place = { left: 0, top: 0 };

const keepPlace = (frame) => (place = { left: frame.scrollLeft, top: frame.scrollTop });

function onMap(svg, { clientX, clientY }) {
  return new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM().inverse());
}

function middleOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { clientX: x + width / 2, clientY: y + height / 2 };
}

/** Whatever is under `about` stays there. */
function zoomTo(frame, wanted, about = middleOf(frame)) {
  const svg = frame.firstElementChild;
  const held = onMap(svg, about);
  zoom = within(wanted, ZOOM.least, ZOOM.most);
  document.documentElement.style.setProperty("--hex-zoom", zoom);
  const { x, y } = held.matrixTransform(svg.getScreenCTM());
  frame.scrollBy(x - about.clientX, y - about.clientY);
  keepPlace(frame);
}

function zoomThatFits(frame) {
  const { width, height } = frame.firstElementChild.viewBox.baseVal;
  const tallest = parseFloat(getComputedStyle(frame).maxHeight);
  return Math.min((frame.offsetWidth - 3) / width, (tallest - 3) / height, ZOOM.roomy);
}

function bringIntoView(frame, element) {
  const [outer, inner] = [frame, element].map((each) => each.getBoundingClientRect());
  if (inner.left > outer.left && inner.right < outer.right && inner.top > outer.top && inner.bottom < outer.bottom) return;
  const [from, to] = [middleOf(frame), middleOf(element)];
  frame.scrollBy(to.clientX - from.clientX, to.clientY - from.clientY);
  keepPlace(frame);
}

/** A frame that has been moved, or has come back with its tab, has lost its scroll. */
function restore() {
  const frame = frameNow();
  if (!frame) return;
  const svg = frame.firstElementChild;
  if (size !== svg.getAttribute("viewBox")) {
    size = svg.getAttribute("viewBox");
    followed = null;
    const smallest = matchMedia("(pointer: coarse)").matches ? ZOOM.thumb : ZOOM.mouse;
    zoomTo(frame, Math.max(zoomThatFits(frame), smallest));
  }
  if (!frame.scrollLeft && !frame.scrollTop) frame.scrollTo(place);
  if (followed === svg.dataset.follow) return;
  followed = svg.dataset.follow;
  const token = document.getElementById(followed);
  if (token) bringIntoView(frame, token);
}

const cellOf = (svg) => svg.dataset.cell.split(" ").map(Number);
const indentOf = (row) => Math.abs(row % 2) / 2;

/** A hex by its place, if the map has one there. */
function hexIn(svg, column, row) {
  const [across, down] = cellOf(svg);
  const [x, y] = [(column + indentOf(row)) * across, row * down];
  const letters = svg.querySelector(".letters").children[column];
  const onFloor = letters && svg.querySelector(".floor").isPointInFill(new DOMPoint(x, y));
  return onFloor ? { column, row, x, y, name: letters.textContent + (row + 1) } : null;
}

/** The hex whose centre is nearest, if the point is on the map. */
function hexAt(svg, pointer) {
  const point = onMap(svg, pointer);
  if (!svg.querySelector(".floor").isPointInFill(point)) return null;
  const [across, down] = cellOf(svg);
  const distance = ({ x, y }) => Math.hypot(x - point.x, y - point.y);
  return [Math.floor(point.y / down), Math.ceil(point.y / down)]
    .map((row) => hexIn(svg, Math.round(point.x / across - indentOf(row)), row))
    .filter(Boolean)
    .sort((a, b) => distance(a) - distance(b))[0];
}

function carryOut(svg, hexes) {
  const command = JSON.parse(svg.dataset.do);
  command.args[svg.dataset.arg] = hexes;
  perform(command);
}

function tap(svg, { name }) {
  if ("anywhere" in svg.dataset || svg.querySelector(`[data-now~="${name}"]`)) return carryOut(svg, name);
  const url = new URL(svg.dataset.pick, location);
  if (new URLSearchParams(location.search).get("hex") !== name) url.searchParams.set("hex", name);
  go(url);
}

/** Every hex between the last point and this, so that a quick stroke leaves no gaps. */
function brush({ svg, last, stroke }, { clientX, clientY }) {
  const [across, down] = [clientX - last.clientX, clientY - last.clientY];
  const dabs = Math.ceil(Math.hypot(across, down) / SLOP_PX) || 1;
  for (let n = 1; n <= dabs; n++) {
    const hex = hexAt(svg, { clientX: last.clientX + (across * n) / dabs, clientY: last.clientY + (down * n) / dabs });
    if (hex) stroke.set(hex.name, `M${hex.x} ${hex.y}h0`);
  }
  svg.querySelector(".stroke").setAttribute("d", [...stroke.values()].join(""));
}

board.addEventListener("pointerdown", (event) => {
  const svg = event.target.closest(".hex-frame > svg");
  dragged = false;
  press = svg && !event.button && event.isPrimary ? { svg, first: event, last: event } : null;
  if (press && "brush" in svg.dataset) brush(Object.assign(press, { stroke: new Map() }), event);
});

addEventListener("pointermove", (event) => {
  if (!press || !event.isPrimary) return;
  const { svg, first, last, stroke } = press;
  dragged ||= Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY) > SLOP_PX;
  if (stroke) brush(press, event);
  else if (dragged && event.pointerType === "mouse") svg.parentElement.scrollBy(last.clientX - event.clientX, last.clientY - event.clientY);
  press.last = event;
});

addEventListener("pointerup", () => {
  if (press?.stroke?.size) carryOut(press.svg, [...press.stroke.keys()].join(" "));
  press = null;
});
addEventListener("pointercancel", () => (press = null));

// On the way down, so that the end of a drag never reaches a token's link.
board.addEventListener(
  "click",
  (event) => {
    const frame = frameNow();
    const svg = event.target.closest(".hex-frame > svg");
    const by = event.target.closest("[data-zoom]")?.dataset.zoom;
    if (by) zoomTo(frame, by === "fit" ? zoomThatFits(frame) : zoom * ZOOM.step ** Number(by));
    if (!svg) return;
    if ((dragged && event.detail) || "brush" in svg.dataset) {
      event.preventDefault();
      event.stopPropagation();
    } else if (!event.target.closest("a") && !board.ariaBusy) {
      const hex = hexAt(svg, event);
      if (hex) tap(svg, hex);
    }
  },
  { capture: true },
);

/** The server knows nothing of the cursor, so each redraw takes it away and it is put back. */
function drawCursor() {
  const frame = frameNow();
  if (!cursor || document.activeElement !== frame) return;
  const svg = frame.firstElementChild;
  let ring = svg.querySelector("#hex-cursor");
  ring ??= svg.appendChild(Object.assign(document.createElementNS(svg.namespaceURI, "circle"), { id: "hex-cursor" }));
  for (const [name, value] of Object.entries({ cx: cursor.x, cy: cursor.y, r: cellOf(svg)[0] / 2 })) ring.setAttribute(name, value);
  return ring;
}

const tokenAt = (svg, { name }) => svg.querySelector(`#hex-tokens:not(.inert) [data-at="${name}"]`);

board.addEventListener("keydown", (event) => {
  const frame = frameNow();
  const step = ARROWS[event.key];
  if (event.target !== frame || !(step || event.key === "Enter")) return;
  event.preventDefault();
  const svg = frame.firstElementChild;
  cursor = (cursor && hexIn(svg, cursor.column, cursor.row)) ?? startOn(svg);
  if (step) {
    cursor = hexIn(svg, cursor.column + step[0], cursor.row + step[1]) ?? cursor;
    bringIntoView(frame, drawCursor());
    announce(tokenAt(svg, cursor)?.querySelector("title").textContent ?? cursor.name);
  } else if (board.ariaBusy) return;
  else if ("brush" in svg.dataset) carryOut(svg, cursor.name);
  else if (tokenAt(svg, cursor)) go(tokenAt(svg, cursor).getAttribute("href"));
  else tap(svg, cursor);
});

function startOn(svg) {
  const token = document.getElementById(svg.dataset.follow);
  return (token && hexAt(svg, middleOf(token))) ?? hexIn(svg, 0, 0);
}

board.addEventListener("focusin", ({ target }) => {
  if (target !== frameNow()) return;
  cursor = startOn(target.firstElementChild);
  drawCursor();
});

function pinchOf([a, b]) {
  const spread = Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
  return { spread, clientX: (a.clientX + b.clientX) / 2, clientY: (a.clientY + b.clientY) / 2 };
}

function followPinch(event) {
  const before = pinch;
  pinch = event.touches.length === 2 ? pinchOf(event.touches) : null;
  if (!pinch) return;
  if (event.cancelable) event.preventDefault();
  if (!before) return;
  const frame = event.currentTarget;
  frame.scrollBy(before.clientX - pinch.clientX, before.clientY - pinch.clientY);
  zoomTo(frame, (zoom * pinch.spread) / before.spread, pinch);
}

/** A trackpad's pinch arrives as the wheel with Ctrl. */
function followWheel(event) {
  if (!event.ctrlKey) return;
  event.preventDefault();
  zoomTo(event.currentTarget, zoom * ZOOM.step ** within(-event.deltaY / 30, -1, 1), event);
}

const followScroll = ({ target }) => keepPlace(target);

/** These hold up scrolling, so they go on the frame alone. Adding one again does nothing. */
function attach() {
  const frame = frameNow();
  for (const type of ["touchstart", "touchmove", "touchend"]) frame?.addEventListener(type, followPinch, { passive: false });
  frame?.addEventListener("wheel", followWheel, { passive: false });
  frame?.addEventListener("scroll", followScroll);
  restore();
  drawCursor();
}

board.addEventListener("dragstart", (event) => event.target.closest?.(".hex-frame") && event.preventDefault());
new MutationObserver(attach).observe(board, { childList: true, subtree: true, attributeFilter: ["data-follow", "viewBox"] });
attach();
