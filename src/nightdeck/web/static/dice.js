// The keys that tap dice, or what they showed, into a field.
//   data-dice  holds a text field and its kind of dice
//   data-die   a die to add to that field; data-clear empties it
//   data-add   words to count up in the form's text field

let typedIn;

function rowOf(form) {
  return form.contains(typedIn) ? typedIn : form.querySelector("[data-dice]");
}

/** Show the keys that suit the kind of dice being typed. */
function showKeys(form) {
  const kind = rowOf(form).querySelector("[data-kind]").value;
  for (const keys of form.querySelectorAll("[data-keys-for]")) {
    keys.hidden = !keys.dataset.keysFor.split(" ").includes(kind);
    keys.beingEdited = true;
  }
}

/** One more of a die: "2d6" becomes "3d6", and what has none gains a term. */
function withOneMore(text, { die, between }) {
  const terms = text.split(between).filter((term) => term.trim());
  const place = terms.findIndex((term) => new RegExp(`^\\d+${die}$`).test(term.trim()));
  if (place < 0) terms.push(`1${die}`);
  else terms[place] = `${parseInt(terms[place]) + 1}${die}`;
  return terms.join(between);
}

function countUp(field, words) {
  for (const word of words) {
    const counted = new RegExp(`(\\d+) ${word}`);
    field.value = counted.test(field.value)
      ? field.value.replace(counted, (_, n) => `${Number(n) + 1} ${word}`)
      : [field.value.trim(), `1 ${word}`].filter(Boolean).join(", ");
  }
  field.beingEdited = true;
}

for (const type of ["focusin", "change"]) {
  addEventListener(type, ({ target }) => {
    const row = target.closest?.("[data-dice]");
    if (!row) return;
    typedIn = row;
    showKeys(row.closest("form"));
  });
}

addEventListener("click", ({ target }) => {
  const key = target.closest("[data-die], [data-clear]");
  if (!key) return;
  const field = rowOf(key.form).querySelector("input");
  field.value = "die" in key.dataset ? withOneMore(field.value, key.dataset) : "";
  field.beingEdited = true;
});

addEventListener("click", ({ target }) => {
  const key = target.closest("[data-add]");
  if (key) countUp(key.form.querySelector("input"), key.dataset.add.split(" "));
});

const waiting = [...document.querySelectorAll("[data-dice]")].pop();
if (waiting) {
  typedIn = waiting;
  showKeys(waiting.closest("form"));
}
