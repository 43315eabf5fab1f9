// The GM's command palette. It knows no rule: it lists controls that the server has drawn, and presses one.
// They come from the screen itself, from the address in `data-palette`, and from the rules reference.

import { go } from "./table.js";

const MOST_SHOWN = 30;
const MOST_RULES = 6;
const CONTROLS = "a[href], button, summary";
const LEFT_OUT = ":disabled, [aria-hidden], [data-palette], [data-key=Escape], [type=button], [data-add], .skips *, .feed *";

const board = document.getElementById("board");
const dialog = document.getElementById("finder");
const field = dialog.querySelector("input");
const list = dialog.querySelector("[role=listbox]");
const tally = dialog.querySelector("[role=status]");
let offered = [];
let rules = [];
let shown = [];
let chosen = 0;
let offersLoaded, rulesLoaded;

const tidy = (text) => text.replace(/\s+/g, " ").trim();
const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

async function fetched(address) {
  const html = await fetch(address)
    .then((response) => response.text())
    .catch(() => "");
  return new DOMParser().parseFromString(html, "text/html");
}

/** What a control is called, and where it belongs. */
function entryOf(control, place = placeOf(control)) {
  const name = tidy(control.ariaLabel || (control.querySelector("strong, .grow") ?? control).textContent) || control.title;
  // A link's title says what is there. Undo's names the last action, which it must not be taken for.
  const about = control.matches("a") ? control.title : "";
  return { control, name, place, text: fold(`${name} ${place} ${about}`) };
}

function placeOf(control) {
  if (control.dataset.place) return control.dataset.place;
  if (control.matches(".card")) return "Card";
  const section = control.closest(".turn, .prompt, [aria-label]:not(a, button)");
  return section?.ariaLabel ?? tidy(section?.querySelector("h2")?.textContent ?? "");
}

const controlsIn = (root) => [...(root?.querySelectorAll(CONTROLS) ?? [])].filter((each) => !each.matches(LEFT_OUT));
const fieldOf = (control) => control.form?.querySelector("input:not([type=hidden]), select, textarea");

/** What is allowed comes first, then names that start with what was typed, and then the screen's order. */
function matching(entries, typed) {
  const words = typed.split(" ");
  const seen = new Set();
  const found = entries.filter(({ control, name, text }) => {
    const identity = control.dataset.send ?? control.form?.dataset.send ?? `${name} ${control.getAttribute("href")}`;
    return name && words.every((word) => text.includes(word)) && !seen.has(identity) && seen.add(identity);
  });
  const rank = ({ name, control }) =>
    3 * control.matches(".refused") + (fold(name) === typed ? 0 : fold(name).startsWith(typed) ? 1 : 2);
  return found.sort((one, other) => rank(one) - rank(other));
}

function draw() {
  const inBar = (control) => Boolean(control.closest(".topbar"));
  const onScreen = controlsIn(board).sort((one, other) => inBar(one) - inBar(other)).map((control) => entryOf(control));
  const found = matching([...onScreen, ...offered], fold(tidy(field.value)));
  shown = [...found.slice(0, MOST_SHOWN), ...rules];
  list.replaceChildren(
    ...shown.map(({ name, place }, index) => {
      const option = Object.assign(document.createElement("li"), { id: `finder-${index}`, role: "option" });
      for (const [tag, textContent] of [["span", name], ["small", place]]) {
        option.append(Object.assign(document.createElement(tag), { textContent }));
      }
      return option;
    }),
  );
  tally.textContent = shown.length ? "" : "Nothing has all those words.";
  choose(Math.min(chosen, shown.length - 1));
}

function choose(index) {
  chosen = Math.max(index, 0);
  for (const [place, option] of [...list.children].entries()) option.ariaSelected = place === chosen;
  field.setAttribute("aria-activedescendant", list.children[chosen]?.id ?? "");
  list.children[chosen]?.scrollIntoView({ block: "nearest" });
}

async function press({ control, name, panel }) {
  dialog.close();
  if (panel && (control.matches("summary") || fieldOf(control))) {
    await go(panel);
    const twin = controlsIn(board.querySelector(".panel")).find((each) => entryOf(each).name === name);
    return twin && press({ control: twin });
  }
  if (control.ownerDocument !== document) {
    // The board's own listeners know what to do with it.
    const guest = board.appendChild(control.form ?? control);
    control.click();
    return guest.remove();
  }
  if (!control.isConnected) return open(); // The screen has moved on.
  for (let section = control; (section = section.parentElement.closest("details")); ) {
    section.open = section.openedByHand = true;
  }
  const toFill = fieldOf(control);
  (toFill ?? control).focus();
  if (!toFill && !control.matches("summary")) control.click();
}

async function loadOffers(panel) {
  const page = await fetched(`${panel}&palette=1`);
  const inPanel = controlsIn(page.querySelector(".panel")).map((control) => ({ ...entryOf(control), panel }));
  offered = [...inPanel, ...controlsIn(page.getElementById("findable")).map((control) => entryOf(control))];
  draw();
}

async function loadRules(typed) {
  const page = await fetched(`?${new URLSearchParams({ rules: "", q: typed })}`);
  if (typed !== field.value) return;
  const links = [...page.querySelectorAll("#found .listing a")].slice(0, MOST_RULES);
  rules = links.map((link) => entryOf(link, "Rules"));
  draw();
}

function open() {
  const address = board.querySelector("[data-palette]")?.dataset.palette;
  if (!address || document.querySelector("dialog[open]")) return false;
  [field.value, offered, rules, chosen] = ["", [], [], 0];
  dialog.showModal();
  draw();
  offersLoaded = loadOffers(address);
  return true;
}

addEventListener("keydown", (event) => {
  if (event.key !== "k" || !(event.ctrlKey || event.metaKey)) return;
  if (dialog.open) dialog.close();
  else if (!open()) return;
  event.preventDefault();
});

board.addEventListener("click", ({ target }) => target.closest("[data-palette]") && open());

field.addEventListener("input", () => {
  [rules, chosen] = [[], 0];
  draw();
  if (field.value.trim().length > 1) rulesLoaded = loadRules(field.value);
});

field.addEventListener("keydown", async (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step && event.key !== "Enter") return;
  event.preventDefault();
  if (step) return choose((chosen + step + shown.length) % (shown.length || 1));
  await offersLoaded; // A fast typist is ahead of the server.
  if (!shown.length) await rulesLoaded;
  if (dialog.open && shown.length) press(shown[chosen]);
});

dialog.addEventListener("click", ({ target }) => {
  const option = target.closest("[role=option]");
  if (option) press(shown[[...list.children].indexOf(option)]);
  else if (target === dialog) dialog.close();
});
