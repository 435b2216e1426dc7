// Brings a region in line with the server's HTML, touching only what differs, so that focus and typing carry on.
const byId = (id) => document.getElementById(id);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
// These are the user's and the page's, and not the server's.
const OWN_ATTRIBUTES = ["open", "data-resting"];
const isOwn = (node) => node.dataset?.own !== undefined;

// While `keepsOrder`, a new button or chance goes after those that are there, and so moves none of them.
function redraw(region, html, keepsOrder) {
  const fresh = document.createElement("template");
  fresh.innerHTML = html;
  matchChildren(region, fresh.content, keepsOrder);
}

function matchChildren(parent, model, keepsOrder) {
  const places = new Map([...parent.childNodes].map((node, at) => [node, at]));
  const spare = [...places.keys()];
  const pairs = [...model.childNodes].map((wanted) => {
    const at = spare.findIndex((old) => old.nodeName === wanted.nodeName && old.id === wanted.id);
    return [at < 0 ? wanted : spare.splice(at, 1)[0], wanted];
  });
  if (keepsOrder && parent.matches("#now, .buttons")) {
    const placeOf = ([node]) => places.get(node) ?? (node.classList?.contains("awaited") ? -1 : places.size);
    pairs.sort((one, other) => placeOf(one) - placeOf(other));
  }
  for (const old of spare) if (!isOwn(old)) old.remove();
  // Moving an element takes the focus from it, so the rest go around the one that has it.
  const anchor = pairs.find(([node]) => node.contains(document.activeElement))?.[0];
  let next = spare.find(isOwn) ?? null;
  for (const [node, wanted] of pairs.reverse()) {
    if (node !== anchor && (node.parentNode !== parent || node.nextSibling !== next)) parent.insertBefore(node, next);
    if (node !== wanted && !isOwn(node) && !node.isEqualNode(wanted)) matchNode(node, wanted, keepsOrder);
    next = node;
  }
}

function matchNode(node, model, keepsOrder) {
  if (!node.attributes) {
    node.data = model.data;
    return;
  }
  const isServers = ({ name }) => !OWN_ATTRIBUTES.includes(name);
  for (const { name } of [...node.attributes].filter(isServers)) if (!model.hasAttribute(name)) node.removeAttribute(name);
  for (const { name, value } of [...model.attributes].filter(isServers)) {
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  matchChildren(node, model, keepsOrder);
}
