// Brings the page into line with new HTML, keeping what a person is in the middle of:
// focus, scroll, half-typed fields and opened sections.

const FIELDS = "input, select, textarea";

export const parse = (innerHTML) => Object.assign(document.createElement("template"), { innerHTML }).content;

/** Make the children of `old` match those of `fresh`. Returns the elements that were added. */
export function morph(old, fresh) {
  const added = [];
  updateChildren(old, fresh, added);
  // What a field holds is no part of its markup.
  for (const field of old.querySelectorAll(FIELDS)) if (!isInUse(field)) reset(field);
  return added;
}

function updateChildren(old, fresh, added) {
  const byKey = keyed(old);
  const wanted = byKey.size && keyed(fresh);
  for (const [key, element] of byKey) if (!wanted.has(key)) element.remove();

  let cursor = old.firstChild;
  for (let node = fresh.firstChild, next; node; node = next) {
    next = node.nextSibling;
    const key = keyOf(node);
    const match = key ? byKey.get(key) : nextAlike(cursor, node);
    if (match?.nodeName === node.nodeName) {
      // Moving an element would blur it and reload a frame, so what is in the way goes instead.
      while (cursor && cursor !== match && !keyOf(cursor)) cursor = removeAndAdvance(cursor);
      if (cursor === match) cursor = cursor.nextSibling;
      else old.insertBefore(match, cursor);
      if (!match.isEqualNode(node)) update(match, node, added);
    } else {
      old.insertBefore(node, cursor);
      if (node instanceof Element) added.push(node);
    }
  }
  while (cursor) cursor = removeAndAdvance(cursor);
}

// A form keeps its typing for as long as it would send the same command, wherever it moves to.
const keyOf = (node) => node.id || (node.nodeName === "FORM" && node.getAttribute("data-send"));

function keyed(parent) {
  const byKey = new Map();
  for (let child = parent.firstElementChild; child; child = child.nextElementSibling) {
    if (keyOf(child)) byKey.set(keyOf(child), child);
  }
  return byKey;
}

function nextAlike(cursor, node) {
  // What holds fields is looked for farther on, in case something above it has gone.
  if (node.firstElementChild && node.querySelector(FIELDS)) {
    for (let later = cursor; later; later = later.nextSibling) {
      if (later.nodeName === node.nodeName && later.className === node.className && !keyOf(later)) return later;
    }
  }
  return cursor && !keyOf(cursor) ? cursor : null;
}

function removeAndAdvance(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}

function update(old, fresh, added) {
  if (!(old instanceof Element)) {
    old.nodeValue = fresh.nodeValue;
    return;
  }
  const keeps = (name) => (name === "open" ? old.openedByHand : name === "hidden" && old.beingEdited);
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (value === old.getAttribute(name) || keeps(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  if (!old.beingEdited) updateChildren(old, fresh, added);
}

/** Choosing one radio button is an edit to the rest of its group. */
function isInUse(field) {
  const group = field.type === "radio" ? field.form?.querySelectorAll(`[name="${CSS.escape(field.name)}"]`) : null;
  return [...(group ?? [field])].some((each) => each.beingEdited);
}

/** Only what differs is set, since setting a field has it laid out again. */
function reset(field) {
  if (field instanceof HTMLSelectElement) {
    const option = field.querySelector("[selected]") ?? field.options[0];
    if (option && !option.selected) option.selected = true;
  } else if (field.type === "checkbox" || field.type === "radio") {
    if (field.checked !== field.defaultChecked) field.checked = field.defaultChecked;
  } else if (field.type !== "file" && field.value !== field.defaultValue) {
    field.value = field.defaultValue;
  }
}
