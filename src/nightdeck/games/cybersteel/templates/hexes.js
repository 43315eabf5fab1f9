// Panning, zooming, tapping and painting on a hex map. The server says what a hex means:
//   data-cell   the distance between hex centres, across and down; A1 is at the origin
//   data-pick   the address to go to, with the tapped hex added
//   data-do     a command, sent at once for a hex that is marked data-now or, with data-anywhere, for any
//   data-arg    the argument of that command that takes the hex
//   data-brush  dragging gathers hexes for the command, instead of panning
//   data-follow the element to keep in view
// Panning is the frame's own scrolling. The zoom is set outside the board, where no redraw reaches.

import { go, perform } from "/static/table.js";

/** A press that wanders no farther than this is a tap. */
const SLOP_PX = 6;
const ZOOM = { least: 0.2, most: 2.5, step: 1.3, thumb: 1, mouse: 0.8, roomy: 1.6 };

const board = document.getElementById("board");
const frameNow = () => board.querySelector(".hex-frame");
const within = (value, least, most) => Math.min(Math.max(value, least), most);
let zoom, size, followed, press, pinch, dragged;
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

/** The hex whose centre is nearest, if the point is on the map. */
function hexAt(svg, pointer) {
  const point = onMap(svg, pointer);
  if (!svg.querySelector(".floor").isPointInFill(point)) return null;
  const [across, down] = svg.dataset.cell.split(" ").map(Number);
  const [near] = [Math.floor(point.y / down), Math.ceil(point.y / down)]
    .map((row) => {
      const indent = Math.abs(row % 2) / 2;
      const column = Math.round(point.x / across - indent);
      return { row, column, x: (column + indent) * across, y: row * down };
    })
    .sort((a, b) => Math.hypot(a.x - point.x, a.y - point.y) - Math.hypot(b.x - point.x, b.y - point.y));
  const letters = svg.querySelector(".letters").children[near.column];
  return letters && near.row >= 0 ? { ...near, name: letters.textContent + (near.row + 1) } : null;
}

function carryOut(svg, hexes) {
  const command = JSON.parse(svg.dataset.do);
  command.args[svg.dataset.arg] = hexes;
  perform(command);
}

function tap(svg, { name }) {
  if ("anywhere" in svg.dataset || svg.querySelector(`[data-now="${name}"]`)) return carryOut(svg, name);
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
}

board.addEventListener("dragstart", (event) => event.target.closest?.(".hex-frame") && event.preventDefault());
new MutationObserver(attach).observe(board, { childList: true, subtree: true, attributeFilter: ["data-follow", "viewBox"] });
attach();
