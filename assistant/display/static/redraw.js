// Brings a region in line with the server's HTML, touching only what differs, so that focus and typing carry on.
const byId = (id) => document.getElementById(id);

function redraw(region, html) {
  const fresh = document.createElement("template");
  fresh.innerHTML = html;
  matchChildren(region, fresh.content);
}

function matchChildren(parent, model) {
  const spare = [...parent.childNodes];
  const pairs = [...model.childNodes].map((wanted) => {
    const at = spare.findIndex((old) => old.nodeName === wanted.nodeName && old.id === wanted.id);
    return [at < 0 ? wanted : spare.splice(at, 1)[0], wanted];
  });
  for (const old of spare) old.remove();
  // Moving an element takes the focus from it, so the rest go around the one that has it.
  const anchor = pairs.find(([node]) => node.contains(document.activeElement))?.[0];
  let next = null;
  for (const [node, wanted] of pairs.reverse()) {
    if (node !== anchor && (node.parentNode !== parent || node.nextSibling !== next)) parent.insertBefore(node, next);
    if (node !== wanted) matchNode(node, wanted);
    next = node;
  }
}

function matchNode(node, model) {
  if (!node.attributes) {
    if (node.data !== model.data) node.data = model.data;
    return;
  }
  for (const { name } of [...node.attributes]) if (name !== "open" && !model.hasAttribute(name)) node.removeAttribute(name);
  for (const { name, value } of model.attributes) if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  matchChildren(node, model);
}

// The forms in which somebody has begun to choose, by id.
const touched = new Set();
addEventListener("input", (event) => touched.add(event.target.form?.id));
addEventListener("reset", (event) => touched.delete(event.target.id));

// A form may move to another part of the page. This takes its choices and the focus along.
function keepingPlace(change) {
  const focused = document.activeElement;
  const fields = [...document.querySelectorAll("form :is(input, select)")].filter((one) => touched.has(one.form.id));
  change();
  // A radio button that has been unchecked by another no longer follows its attribute.
  for (const form of document.forms) if (!touched.has(form.id)) form.reset();
  for (const old of fields) {
    const moved = byId(old.id);
    if (!moved || moved === old) continue;
    Object.assign(moved, { value: old.value, checked: old.checked });
  }
  if (focused.isConnected) return;
  const moved = focused.id && byId(focused.id);
  moved?.closest("details > div")?.parentNode.setAttribute("open", "");
  // Never onto another button, where a second Enter would do something else.
  (moved || byId("now"))?.focus({ preventScroll: true });
}
