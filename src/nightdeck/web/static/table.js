// Turns taps into commands. What a control does is written on it by the server:
//   data-send      the command that a button or a form sends, with the form's fields added
//   data-change    the same, for a field that sends when it is changed
//   data-go        a list whose values are addresses to go to
//   data-find      an address to go to as a field is typed in, with the field's value added
//   data-then      the address to go to afterwards
//   data-confirm   a warning that a form or a button gives first
//   data-again     a form that keeps what was typed, to be sent again
//   data-draft     a long form, whose typing outlives a reload until it is sent
//   data-print     a button that prints the page
//   data-key       a keyboard shortcut: it presses a button, or goes to a section's field
//   data-remember  a folding section that stays as this person last left it
//   data-reveal    scrolled into view when it appears; data-focus, focused

import { caughtUp, post, sendAddress, watch } from "./connection.js";
import { cue } from "./cue.js";
import { keepingFocus } from "./focus.js";
import { dropDraft, keepInDraft, remember, restoreDraft } from "./memory.js";
import { morph, parse } from "./morph.js";
import { agrees, ask, hush, say } from "./notices.js";

const CLASH = 409;
const OBJECTION = 422;
// The second half of a double tap would land on whatever has just taken the first's place.
const DOUBLE_TAP_MS = 300;

const board = document.getElementById("board");
let holds = 0;
let journeys = 0;
let latest = board.innerHTML;
let saving = Promise.resolve();

function receive(html) {
  latest = html;
  show();
}

function show() {
  if (journeys) return;
  const fresh = parse(latest);
  remember(fresh);
  const added = keepingFocus(() => morph(board, fresh));
  cue();
  for (const element of added) {
    const find = (mark) => (element.matches(mark) ? element : element.querySelector(mark));
    reveal(find("[data-reveal]"));
    restoreDraft(find("[data-draft]"));
  }
}

/** Scroll as little as will show it all or, if it is too tall for that, its top. */
function reveal(element) {
  if (!element) return;
  element.scrollIntoView({ block: "nearest" });
  const margin = parseFloat(getComputedStyle(element).scrollMarginTop);
  const header = board.querySelector(".hand > header")?.offsetHeight ?? 0;
  if (element.getBoundingClientRect().top < header + margin) element.scrollIntoView({ block: "start" });
}

const isHere = (address) => new URL(address, location).search === location.search;

/** Do something that ends on another screen. Those on the way are not worth a phone's time to draw. */
async function travel(steps) {
  const done = holdTaps();
  journeys++;
  try {
    await steps();
  } finally {
    journeys--;
    show();
    done();
  }
}

async function turnTo(address, toTop) {
  const url = new URL(address, location);
  const tab = ({ search }) => new URLSearchParams(search).get("tab");
  const startsAtTop = toTop || tab(url) !== tab(location);
  // The server is asked first, so that it draws while the browser sees to its history.
  sendAddress(url);
  const arrived = caughtUp();
  // Whatever is done in a panel is one step of history, so Back closes it and never reopens it.
  history[board.querySelector(".panel") ? "replaceState" : "pushState"](null, "", url);
  await arrived;
  if (startsAtTop) scrollTo(0, 0);
}

export async function go(address) {
  if (!isHere(address)) await travel(() => turnTo(address));
}

/** Buttons are inert until the screen has caught up. Returns the function that lets go. */
function holdTaps() {
  const hold = (by) => (board.ariaBusy = (holds += by) ? "true" : null);
  hold(1);
  return () => hold(-1);
}

/** Put a field's value into a command: "args.note" nests, and "faces.boost[]" makes a list. */
function fill(command, field) {
  const path = field.name.split(".");
  const last = path.pop();
  const holder = path.reduce((outer, name) => (outer[name] ??= {}), command);
  const value = field.type === "checkbox" ? field.checked : field.value;
  if (last.endsWith("[]")) (holder[last.slice(0, -2)] ??= []).push(value);
  else holder[last] = value;
}

function commandOf(json, fields) {
  const command = JSON.parse(json);
  for (const field of fields) fill(command, field);
  return command;
}

/** Returns whether the table has taken the command, and says why if it has not. */
async function deliver(command) {
  const stamp = () => Number(board.firstElementChild.dataset.stamp);
  try {
    let response = await post({ ...command, stamp: stamp() });
    if (response.status === CLASH) {
      if (!(await ask(await response.text(), "Make the change"))) return false;
      response = await post({ ...command, stamp: stamp(), drop_open: true });
    }
    // The rules' objection comes with the next screen, since the GM may yet allow it.
    if (response.ok || response.status === OBJECTION) return true;
    say(await response.text());
  } catch {
    say("The table cannot be reached. When it is back, check the feed before trying again.");
  }
  return false;
}

async function send(source, fields, pauseMs = DOUBLE_TAP_MS) {
  if (source.dataset.confirm && !(await agrees(source))) return;
  const command = commandOf(source.dataset.send, fields);
  const { then } = source.dataset;
  const leaves = then && !isHere(then);
  const pause = new Promise((resume) => setTimeout(resume, pauseMs));
  const done = holdTaps();
  hush();
  await saving;
  async function steps() {
    const taken = await deliver(command);
    if (taken) clear(source, fields);
    await (taken && leaves ? turnTo(then, true) : caughtUp());
  }
  await Promise.all([pause, leaves ? travel(steps) : steps()]);
  done();
}

function clear(source, fields) {
  if (source.dataset.draft) dropDraft(source);
  if ("again" in source.dataset) return;
  for (const field of fields) field.beingEdited = false;
  if (source instanceof HTMLFormElement) source.reset();
}

/** Send what a gesture means, after any field that it has just left. */
export async function perform(command) {
  const done = holdTaps();
  hush();
  await enqueue(command);
  done();
}

const enqueue = (command) => (saving = saving.then(() => deliver(command)).then(caughtUp));

/** Leaving a field by tapping a button saves it, so the tap waits its turn and is not held off. */
function save(field) {
  const command = commandOf(field.dataset.change, [field]);
  hush();
  enqueue(command);
  release(field);
}

/** Once it is saved or refused, a field shows the table's value again, unless typing has resumed. */
async function release(field) {
  const { value, checked } = field;
  await saving;
  if (field.value !== value || field.checked !== checked) return;
  field.beingEdited = false;
  show();
}

/** Real dice can be typed at once, unless a phone's keyboard would cover the keys for tapping them in. */
function unfolded(section) {
  const tapped = matchMedia("(pointer: coarse)").matches && section.querySelector("[data-add], .spread");
  if (section.matches(".real") && !tapped) section.querySelector("[name=net]")?.focus({ preventScroll: true });
  reveal(section);
}

board.addEventListener("click", (event) => {
  const link = event.target.closest('a[href^="?"]:not([href^="?rules="])');
  const button = event.target.closest("button");
  const section = event.target.closest("summary")?.parentElement;
  if (link) {
    event.preventDefault();
    go(link.getAttribute("href"));
  } else if (holds && button?.type === "submit" && button.closest("[data-send]")) {
    event.preventDefault();
  } else if (button?.dataset.send) {
    // A click with no count came from the keyboard, which does not double by accident.
    send(button, [], event.detail && !button.closest(".stepper") ? DOUBLE_TAP_MS : 0);
  } else if (button && "print" in button.dataset) {
    print();
  } else if (section) {
    section.openedByHand = true;
    if (section.dataset.remember) localStorage.setItem(section.dataset.remember, !section.open);
    if (!section.open) requestAnimationFrame(() => unfolded(section));
  }
});

board.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!(form.dataset.send || form.dataset.confirm)) return;
  event.preventDefault();
  if (!form.dataset.send) return (await agrees(form)) && form.submit();
  // A button with a name of its own answers in place of the fields.
  const fields = event.submitter?.name ? [event.submitter] : form.querySelectorAll(":not(button)[name]");
  if (!holds) send(form, fields);
});

board.addEventListener("input", ({ target }) => {
  target.beingEdited = true;
  if (target.form?.dataset.draft) keepInDraft(target);
  if (!target.dataset.find) return;
  const url = new URL(target.dataset.find, location);
  url.searchParams.set(target.name, target.value);
  history.replaceState(null, "", url);
  sendAddress();
});

board.addEventListener("change", ({ target }) => {
  if (target.dataset.change) save(target);
  if (target.dataset.go) {
    target.beingEdited = false;
    go(target.value);
  }
});

// Typing that ends on the old value is no change, and must not leave the field frozen.
board.addEventListener("focusout", ({ target }) => {
  if (target.dataset.change && target.beingEdited) release(target);
  if (target.dataset.find) target.beingEdited = false;
});

addEventListener("keydown", (event) => {
  const typing = event.target.matches("input:not([type=checkbox]), select, textarea") && event.key !== "Escape";
  if (typing || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  if (document.querySelector("dialog[open]")) return;
  // An open panel comes last on the page, and its keys win.
  const target = [...board.querySelectorAll(`[data-key="${CSS.escape(event.key)}" i]:not(:disabled)`)].pop();
  if (!target) return;
  event.preventDefault();
  if (!(target instanceof HTMLDetailsElement)) return target.click();
  target.open = target.openedByHand = true;
  target.querySelector("input").select();
});

addEventListener("popstate", () => sendAddress());
// On a slow connection, typing can begin before this script has arrived to hear it.
const UNSENT = "form :is(input, textarea):not([data-change], [type=checkbox], [type=radio])";
for (const field of board.querySelectorAll(`:is(input, textarea):focus, ${UNSENT}`)) {
  field.beingEdited = field.value !== field.defaultValue;
}
remember(board);
restoreDraft(board.querySelector("[data-draft]"));
cue();
watch(receive);
