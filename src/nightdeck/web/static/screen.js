// Keeps the shared screen current. What is in a data-fit box is made as large as fits in it.

import { watch } from "./connection.js";
import { morph, parse } from "./morph.js";

// Sizes go by steps, so that a small change in play seldom makes the whole picture jump.
const STEP = 0.94;
const STEPS = 48;

const board = document.getElementById("board");

/** Returns how many steps smaller than its largest it has had to be. */
function fit(box) {
  const largest = (innerWidth / 1000) * getComputedStyle(box).getPropertyValue("--largest");
  const fitsAt = (steps) => {
    box.firstElementChild.style.zoom = largest * STEP ** steps;
    return box.scrollHeight <= box.clientHeight + 1 && box.scrollWidth <= box.clientWidth + 1;
  };
  let [fewest, most] = [0, STEPS];
  while (fewest < most) {
    const middle = (fewest + most) >> 1;
    if (fitsAt(middle)) most = middle;
    else fewest = middle + 1;
  }
  fitsAt(most);
  return most;
}

/** A map goes beside the cards or above them, whichever leaves more to be seen. An SVG scales itself. */
function placeMap(map) {
  const shrinkage = (stacked) => {
    map.parentElement.classList.toggle("stacked", stacked);
    return 2 * fit(map) + fit(map.nextElementSibling);
  };
  shrinkage(shrinkage(true) < shrinkage(false));
}

function fitAll() {
  board.querySelectorAll("[data-fit]").forEach(fit);
  board.querySelectorAll("#drawn:not(:has(> * > svg))").forEach(placeMap);
}

function show(html) {
  morph(board, parse(html));
  fitAll();
}

addEventListener("resize", fitAll);
addEventListener("dblclick", () => document.documentElement.requestFullscreen());
fitAll();
watch(show);
