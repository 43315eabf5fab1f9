// What a person would find wrong with a screen. The sweep puts this into every page.

const TOUCH = 44;
const TARGETS = "a[href], button, input:not([type=hidden]), select, textarea, summary";
// Wide drawings and tables pan in a frame of their own.
const MAY_PAN = ".map, .hex-frame, .pans, input, textarea, select";
const RAW = /\b[a-z]+(_[a-z]+)+\b|[{}]|\bundefined\b|\bNone\b(?<!^None)|\bTrue\b(?! \w)|\bFalse\b(?! \w)/;

const named = (element) => {
  const text = (element.ariaLabel || element.textContent || element.name || "").replace(/\s+/g, " ").trim();
  const classes = [...element.classList].map((name) => `.${name}`).join("");
  return `${element.localName}${classes} "${text.slice(0, 30)}" in #${element.parentElement.closest("[id]")?.id}`;
};

const isShown = (element) => element.checkVisibility({ visibilityProperty: true }) && !element.closest("[inert], .skips, .spoken");

function* sideways(root) {
  for (const element of [document.documentElement, root, ...root.querySelectorAll("*")]) {
    if (element.scrollWidth <= element.clientWidth + 1 || !element.clientWidth || element.closest(MAY_PAN)) continue;
    const scrolls = element === document.documentElement || /auto|scroll/.test(getComputedStyle(element).overflowX);
    if (scrolls) yield `scrolls sideways: ${element.id || element.className || "the page"}`;
    else if (element.matches("button, .button, .card, .tile")) yield `overflows: ${named(element)}`;
  }
}

/** A link in a sentence is exempt, as in WCAG. So are a map's lines, whose ends are targets. */
function* small(root) {
  if (!matchMedia("(pointer: coarse)").matches) return;
  for (const element of root.querySelectorAll(TARGETS)) {
    if (!isShown(element) || element.closest("svg, [aria-hidden=true], .map :is(.label, .size-bar), .paper")) continue;
    if (getComputedStyle(element).display === "inline" && element.closest("p, li, dt, small, strong, h2, h3, .grow")) continue;
    const { width, height } = (element.closest("label") ?? element).getBoundingClientRect();
    if (Math.min(width, height) < TOUCH - 0.5) yield `${Math.round(width)}×${Math.round(height)}: ${named(element)}`;
  }
}

function* wording(root, ids) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const range = new Range();
  for (let node; (node = walker.nextNode()); ) {
    const { data, parentElement: parent } = node;
    if (!data.trim() || parent.closest("code, pre, textarea, svg") || !isShown(parent)) continue;
    const raw = data.trim().match(RAW)?.[0] ?? data.match(/[a-z0-9]+(-[a-z0-9]+)+/g)?.find((word) => ids.includes(word));
    if (raw) yield `raw "${raw}": ${named(parent)}`;
    const { writingMode, display } = getComputedStyle(parent);
    if (writingMode !== "horizontal-tb" && ["-webkit-box", "flow-root"].includes(display)) yield `Safari will not turn: ${named(parent)}`;
    range.selectNodeContents(node);
    if (range.getClientRects().length < 2 || parent.closest(".map")) continue;
    for (const { index, 0: word } of data.matchAll(/(?<!\p{L})\p{L}{2,14}(?!\p{L})/gu)) {
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      const pieces = [...range.getClientRects()].filter(({ width }) => width > 1);
      if (new Set(pieces.map(({ y }) => Math.round(y))).size > 1) yield `splits "${word}": ${named(parent)}`;
    }
  }
}

const inFront = () => document.querySelector("dialog[open]") ?? document.querySelector(".panel") ?? document.body;

window.sweep = {
  addFrame() {
    document.body.replaceChildren(Object.assign(document.createElement("iframe"), { height: 800, style: "border: 0; opacity: 0" }));
  },

  /** Open something on a table's screen without loading the page again, and unfold all of it. */
  async visit(address) {
    const table = await import("/static/connection.js");
    history.replaceState(null, "", address);
    table.sendAddress();
    await table.caughtUp();
    const root = inFront();
    for (const section of root.querySelectorAll("details:not(.thrown)")) section.open = true;
    const links = root.querySelectorAll('a[href^="?"]:not([href^="?rules="]), [data-go] option[value^="?"]');
    return [...new Set([...links].map((link) => link.getAttribute("href") ?? link.value))];
  },

  layout: (widths, ids) =>
    widths.flatMap((width) => {
      frameElement.width = width;
      if (innerWidth !== width) throw new Error(`The frame is ${innerWidth} px wide, not ${width}.`);
      const root = inFront();
      return [...sideways(root), ...small(root), ...wording(root, ids)].map((fault) => `at ${width}: ${fault}`);
    }),

  async barriers() {
    const { violations } = await axe.run(inFront(), { resultTypes: ["violations"], iframes: false, selectors: false, elementRef: true, preload: false });
    return violations
      .filter(({ impact }) => ["serious", "critical"].includes(impact))
      .flatMap(({ id, nodes }) => nodes.map(({ element }) => `${id}: ${named(element)}`));
  },
};
