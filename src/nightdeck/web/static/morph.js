// Brings the page into line with new HTML, keeping what a person is in the middle of:
// focus, scroll, half-typed fields and opened sections.

/** Make the children of `old` match those of `fresh`. Returns the elements that were added. */
export function morph(old, fresh, added = []) {
  const byId = new Map([...old.children].filter((e) => e.id).map((e) => [e.id, e]));
  const wanted = new Set([...fresh.children].map((e) => e.id));
  for (const [id, element] of byId) if (!wanted.has(id)) element.remove();

  let cursor = old.firstChild;
  for (const node of [...fresh.childNodes]) {
    const match = node.id ? byId.get(node.id) : nextAlike(cursor, node);
    if (match && match.nodeName === node.nodeName) {
      // Moving an element would blur it and reload a frame, so what is in the way goes instead.
      while (cursor && cursor !== match && !cursor.id) cursor = removeAndAdvance(cursor);
      if (cursor === match) cursor = cursor.nextSibling;
      else old.insertBefore(match, cursor);
      update(match, node, added);
    } else {
      old.insertBefore(node, cursor);
      if (node instanceof Element) added.push(node);
    }
  }
  while (cursor) cursor = removeAndAdvance(cursor);
  return added;
}

function nextAlike(cursor, node) {
  // A form keeps its typing only while it would still send the same command.
  const same = cursor && !cursor.id && (cursor.nodeName !== "FORM" || sends(cursor) === sends(node));
  return same ? cursor : null;
}

const sends = (node) => node.dataset?.send;

function removeAndAdvance(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}

function update(old, fresh, added) {
  if (!(old instanceof Element)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  const keeps = (name) => name === "open" && old.openedByHand;
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && !keeps(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && !keeps(name)) old.setAttribute(name, value);
  }
  const { value, checked } = fresh;
  if (old.beingEdited) return;
  morph(old, fresh, added);
  if (old.matches("input:not([type=file]), select, textarea")) Object.assign(old, { value, checked });
}
