// Gestures in the map editor: a node dragged to another cell, its plug to another node, and a tap on
// an empty cell. The server decides what each means.

import { go, perform } from "./table.js";

/** A press that wanders no farther than this is a tap. */
const SLOP_PX = 6;

const board = document.getElementById("board");
let drag;
let revealed;

const under = ({ clientX, clientY }, selector) =>
  document.elementsFromPoint(clientX, clientY).find((element) => element.matches(selector));

const targetOf = (event) => under(event, drag.linking ? ".editing .node" : ".editing .slot");

/** The ghost is outside the board, so a screen that arrives in mid-drag leaves it alone. */
function makeGhost() {
  const ghost = document.createElement("div");
  ghost.className = drag.linking ? "ghost cable" : "ghost";
  if (!drag.linking) ghost.textContent = drag.name;
  return document.body.appendChild(ghost);
}

function follow(event) {
  const [across, down] = [event.clientX - drag.x, event.clientY - drag.y];
  if (!drag.ghost && Math.hypot(across, down) <= SLOP_PX) return;
  drag.ghost ??= makeGhost();
  const [x, y] = drag.linking ? [drag.x, drag.y] : [event.clientX, event.clientY];
  Object.assign(drag.ghost.style, { left: `${x}px`, top: `${y}px` });
  if (drag.linking) {
    Object.assign(drag.ghost.style, { width: `${Math.hypot(across, down)}px`, rotate: `${Math.atan2(down, across)}rad` });
  }
  aimAt(targetOf(event));
}

function aimAt(target) {
  board.querySelector(".aimed")?.classList.remove("aimed");
  target?.classList.add("aimed");
}

function drop(event) {
  const target = targetOf(event);
  if (!target || target === drag.from) return;
  const [action, args] = drag.linking
    ? ["link_nodes", { start: drag.node, end: target.dataset.node }]
    : ["move_node", { node: drag.node, cell: JSON.parse(target.dataset.cell) }];
  perform({ do: "Act", action, args });
}

function stop() {
  drag?.ghost?.remove();
  aimAt(null);
  drag = null;
}

board.addEventListener("pointerdown", (event) => {
  const node = event.target.closest(".editing .node");
  if (!node || event.button) return;
  stop();
  drag = {
    node: node.dataset.node,
    name: node.querySelector("strong").textContent,
    linking: event.target.matches(".plug"),
    x: event.clientX,
    y: event.clientY,
  };
  drag.from = drag.linking ? node : targetOf(event);
});

addEventListener("pointermove", (event) => drag && follow(event));
addEventListener("pointercancel", stop);
addEventListener("pointerup", (event) => {
  if (drag?.ghost) drop(event);
  stop();
});

board.addEventListener("click", ({ target }) => {
  if (target.dataset.cell) go(target.closest(".map").dataset.address + JSON.parse(target.dataset.cell));
});

// What is chosen may be far down the map, or behind the selection on a phone.
new MutationObserver(() => {
  const chosen = board.querySelector(".editing :is(.chosen:not(.edge), .chosen.edge .label)");
  if (chosen !== revealed) chosen?.scrollIntoView({ block: "nearest", inline: "nearest" });
  revealed = chosen;
}).observe(board, { subtree: true, childList: true, attributeFilter: ["class"] });

// A link would otherwise be dragged as an address.
board.addEventListener("dragstart", (event) => event.target.closest?.(".editing") && event.preventDefault());
