// Searches the rules reference as a person types. At a table it opens in a sheet that lies outside
// the board, so whatever was open or half typed there stays as it was.

import { morph, parse } from "./morph.js";

const sheet = document.getElementById("rules");
const TO_THE_RULES = 'a[href^="?rules="]';
let latest = 0;

/** The reference at an address, or nothing if another has been asked for since. */
async function load(address) {
  const mine = ++latest;
  const html = await fetch(address, { cache: "no-store" })
    .then((response) => response.text())
    .catch(() => "");
  return mine === latest ? parse(html) : null;
}

const unreachable = () => parse('<div id="found"><p class="notice warn">The rules cannot be reached just now.</p></div>').firstChild;

async function show(address) {
  const found = document.getElementById("found");
  found.ariaBusy = true;
  const page = await load(`${address}&found`);
  if (!page) return;
  // Scrolling lays the page out, so it comes while there is nothing new to lay out.
  (sheet ?? window).scrollTo(0, 0);
  // One more letter seldom changes many of the best results.
  morph(found, page.getElementById("found") ?? unreachable());
  found.ariaBusy = null;
  if (!sheet) history.replaceState(null, "", address);
}

function search() {
  return show(`?${new URLSearchParams(new FormData(document.querySelector("#reference form")))}`);
}

async function openSheet(address) {
  const page = await load(address);
  if (!page) return;
  sheet.replaceChildren(page.getElementById("reference") ?? unreachable());
  // A step of history, so that a phone's Back closes the sheet and stays at the table.
  history.pushState({ rules: true }, "");
  sheet.showModal();
  sheet.scrollTo(0, 0);
  // A phone's keyboard would cover the list.
  const typing = !sheet.querySelector("article") && matchMedia("(pointer: fine)").matches;
  sheet.querySelector(typing ? "[type=search]" : "#found")?.focus({ preventScroll: true });
}

addEventListener("input", ({ target }) => target.closest("#reference") && search());

addEventListener("submit", (event) => {
  if (!event.target.closest("#reference")) return;
  event.preventDefault();
  search();
});

if (sheet) {
  addEventListener("click", (event) => {
    const link = event.target.closest(TO_THE_RULES);
    const leaving = event.target === sheet || event.target.closest("[data-leave]");
    if (!(link || leaving) || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (leaving) sheet.close();
    else if (!sheet.open) openSheet(link.href);
    else show(link.href);
  });
  sheet.addEventListener("close", () => history.state?.rules && history.back());
  addEventListener("popstate", () => sheet.close());
}
