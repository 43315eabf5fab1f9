// Keeps the keyboard's place as panels open and close and as controls come and go.

const board = document.getElementById("board");
const STOPS = "a[href], button:enabled, input, select, textarea, summary, iframe, [tabindex='0']";
let opener;

// `checkVisibility` would say as much, but iPhones have it only from iOS 17.4.
const isShown = (element) => element?.getClientRects().length && !element.closest("details:not([open]) > :not(summary)");
const topmost = () => [...board.querySelectorAll("[data-focus]")].pop();
const focus = (element) => element?.focus({ preventScroll: true });
const enter = (panel) => focus(panel?.querySelector("[autofocus]") ?? panel);

/** Run a change to the board, and leave the focus somewhere that makes sense. */
export function keepingFocus(change) {
  const held = board.contains(document.activeElement) ? document.activeElement : null;
  const before = topmost();
  const region = held?.closest("#board [tabindex='-1']");
  const result = change();
  const panel = topmost();
  if (panel && panel !== before) {
    if (!before?.contains(held)) opener = held;
    enter(panel);
  } else if (held && (document.activeElement !== held || held.disabled)) {
    const closed = before && !panel;
    const places = [board.querySelector(".prompt[tabindex]"), closed ? opener : region];
    const fallbacks = [panel, ...board.querySelectorAll("#now, #main")];
    focus([...(panel?.contains(region) ? [region] : places), ...fallbacks].find(isShown));
  }
  return result;
}

enter(topmost());

// Where a panel covers the screen, Tab goes round inside it.
addEventListener("keydown", (event) => {
  if (event.key !== "Tab" || document.querySelector("dialog[open]") || !isShown(board.querySelector(".scrim"))) return;
  const panel = topmost();
  const stops = [...panel.querySelectorAll(STOPS)].filter(isShown);
  if (event.shiftKey) stops.reverse();
  const leaving = event.target === stops.at(-1) || (event.shiftKey && event.target === panel);
  if (leaving || !panel.contains(event.target)) {
    event.preventDefault();
    stops[0].focus();
  }
});
