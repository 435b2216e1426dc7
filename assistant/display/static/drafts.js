// What has been typed or chosen and not yet sent. It is kept by form and field, in this tab, and put back after any redraw.
const shelf = (name) => `${name} ${document.body.dataset.game} ${document.body.dataset.view}`;
const drafts = JSON.parse(sessionStorage.getItem(shelf("drafts"))) ?? {};
const isTicked = (input) => input.type === "radio" || input.type === "checkbox";
const storeDrafts = () => sessionStorage.setItem(shelf("drafts"), JSON.stringify(drafts));

function valuesOf(form) {
  const values = Object.fromEntries(all("input", form).map((input) => [input.name, []]));
  for (const [name, value] of new FormData(form)) values[name].push(value);
  return values;
}

addEventListener("input", ({ target }) => {
  if (!target.form) return;
  const draft = (drafts[target.form.id] ??= { values: {}, words: {} });
  draft.values[target.name] = valuesOf(target.form)[target.name];
  if (target.type === "text") draft.words[target.name] = `${target.labels[0].firstChild.data.trim()}: ${target.value}`;
  storeDrafts();
  nameChoices();
});

// `sent` is the draft's values as they were sent. Whatever has been typed since then stays.
function dropDraft(id, sent) {
  const values = drafts[id]?.values ?? {};
  for (const [name, value] of Object.entries(sent)) if (String(values[name]) === String(value)) delete values[name];
  if (!Object.keys(values).length) delete drafts[id];
  storeDrafts();
}

const withoutAField = (id) =>
  Object.fromEntries(Object.entries(drafts[id].values).filter(([name]) => !all("input", byId(id) ?? new DocumentFragment()).some((one) => one.name === name)));

function nameChoices() {
  for (const list of all(".choices")) {
    const chosen = list.querySelector(":checked + span")?.textContent.trim() ?? "Choose";
    if (list.firstElementChild.textContent !== chosen) list.firstElementChild.textContent = chosen;
  }
}

// A field that nobody has touched follows the game.
function fillInDrafts() {
  for (const input of all("form input")) {
    const own = drafts[input.form.id]?.values[input.name];
    if (isTicked(input)) input.checked = own ? own.includes(input.value) : input.defaultChecked;
    else if (input.value !== (own?.[0] ?? input.defaultValue)) input.value = own?.[0] ?? input.defaultValue;
  }
  nameChoices();
}

// Words whose field is no longer offered are shown until it comes back, or their writer throws them away.
function showUnsent() {
  const lost = Object.keys(drafts).filter((id) => id !== page.sending);
  const cards = lost.flatMap((id) => {
    const values = withoutAField(id), { words } = drafts[id];
    const lines = Object.keys(words).filter((name) => values[name]?.[0].trim());
    if (!lines.length) return dropDraft(id, values) ?? [];
    const made = (tag, properties) => Object.assign(document.createElement(tag), properties);
    const card = made("div", { id: `unsent-${id}`, className: "card unsent" });
    card.append(
      made("h2", { textContent: "Not sent, as the game moved on" }),
      ...lines.map((name) => made("p", { textContent: words[name] })),
      made("button", { id: `discard-${id}`, type: "button", className: "discard", value: id, textContent: "Throw it away" }),
    );
    return card.outerHTML;
  });
  if (byId("unsent")) redraw(byId("unsent"), cards.join(""));
}

addEventListener("click", ({ target }) => {
  if (!target.matches(".discard")) return;
  dropDraft(target.value, withoutAField(target.value));
  layOut();
});
