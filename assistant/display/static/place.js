// Keeps the user's place: the focus, the scroll and the open groups, through a redraw and through a reload.
const CONTROLS = "main :is(button, input, summary, a)[id]";
// About as long as a finger takes to arrive, once it has been aimed.
const AIMING_MS = 400;
const NUDGE_PIXELS = 12;
let lastTouched = "";

const isInView = (box) => box.height && box.bottom > 0 && box.top < innerHeight;
const overlaps = (one, other) => one.left < other.right && other.left < one.right && one.top < other.bottom && other.top < one.bottom;
const holds = (box, x, y) => overlaps(box, { left: x, right: x + 1, top: y, bottom: y + 1 });
// A folded group's contents have boxes too.
const isShown = (one) => !(one.matches("summary") ? one.parentNode.parentNode : one).closest("details:not([open])");

function controlsInView() {
  const shown = all(CONTROLS).filter(isShown).map((one) => [one.id, { box: one.getBoundingClientRect(), basis: one.form?.dataset.basis }]);
  return new Map(shown.filter(([, { box }]) => isInView(box)));
}

function unfoldTo(control) {
  for (let group = control.closest("details"); group; group = group.parentNode.closest("details")) {
    if (group.firstElementChild !== control) group.open = true;
  }
}

function refocus(id, selection) {
  const control = id && byId(id);
  if (!control) return false;
  unfoldTo(control);
  control.focus({ preventScroll: true });
  if (selection?.[0] != null) control.setSelectionRange(...selection);
  return true;
}

// Scrolls so that the first of these that is still shown stands where it stood.
function holdStill(tops) {
  const [id, top] = tops.find(([one]) => byId(one) && isShown(byId(one))) ?? [];
  if (id) scrollBy(0, byId(id).getBoundingClientRect().top - top);
}

function anchorsIn(view) {
  const ids = [document.activeElement.id, lastTouched, ...view.keys()].filter((id) => view.has(id));
  return ids.map((id) => [id, view.get(id).box.top]);
}

// A control that has come to where another stood, or means something new, takes no finger until one could be aimed at it.
function restWhatMoved(before) {
  for (const [id, { box, basis }] of controlsInView()) {
    const old = before.get(id);
    const stayed = old && Math.abs(old.box.top - box.top) + Math.abs(old.box.left - box.left) < NUDGE_PIXELS;
    const hasTakenAPlace = !stayed && [...before].some(([other, was]) => other !== id && overlaps(was.box, box));
    if (!hasTakenAPlace && (!old || old.basis === basis)) continue;
    const control = byId(id).closest(".chip") ?? byId(id);
    control.dataset.resting = "";
    clearTimeout(control.waking);
    control.waking = setTimeout(() => delete control.dataset.resting, AIMING_MS);
  }
}

// After the user's own tap the page may settle. At anybody else's, what is in view stays put.
function keepingPlace(change, isOwnDoing) {
  const focused = document.activeElement, selection = [focused.selectionStart, focused.selectionEnd];
  const groups = all("details").filter((one) => one.contains(focused)).reverse();
  const before = controlsInView(), anchors = anchorsIn(before), awaited = all(".awaited").map((one) => one.id);
  const seesTop = byId("now")?.getBoundingClientRect().top >= 0;
  for (const box of all(".steady")) box.style.minHeight = `${box.offsetHeight}px`;
  change();
  // One who taps die after die needs them to stay where they are.
  const goesOn = isBusy() && awaited.some(byId);
  if (isOwnDoing && !goesOn) for (const box of all(".steady")) box.style.minHeight = "";
  if (!focused.isConnected && !refocus(focused.id, selection)) {
    // Never onto another button, where a second Enter would do something else.
    (groups.find((one) => one.isConnected)?.firstElementChild ?? byId("now"))?.focus({ preventScroll: true });
  }
  // It would hide the very thing that the table now waits for.
  const isCalledOn = all("#now .awaited").some((one) => !awaited.includes(one.id));
  const isTyping = document.activeElement.matches("input:not([type=radio], [type=checkbox])");
  if (isTyping || !(seesTop && (isCalledOn || isOwnDoing))) holdStill(anchors);
  if (!isOwnDoing) restWhatMoved(before);
}

function storePlace() {
  const { id, selectionStart, selectionEnd } = document.activeElement;
  const groups = all("main details[id]").map((one) => [one.id, one.open]);
  const place = { groups, id, selection: [selectionStart, selectionEnd], scroll: scrollY, tops: scrollY ? anchorsIn(controlsInView()) : [] };
  sessionStorage.setItem(shelf("place"), JSON.stringify(place));
}

function returnToPlace() {
  const place = JSON.parse(sessionStorage.getItem(shelf("place")));
  if (!place) return;
  for (const [id, open] of place.groups) if (byId(id)) byId(id).open = open;
  refocus(place.id, place.selection);
  scrollTo(0, place.scroll);
  holdStill(place.tops);
}

history.scrollRestoration = "manual";
addEventListener("pagehide", storePlace);
// A phone may throw a hidden tab away without telling it.
addEventListener("visibilitychange", storePlace);
addEventListener("pointerdown", ({ target }) => (lastTouched = target.closest(CONTROLS)?.id ?? lastTouched));
addEventListener("click", ({ clientX, clientY, detail }) => {
  const missed = detail && all("[data-resting]").find((one) => holds(one.getBoundingClientRect(), clientX, clientY));
  if (missed) showAtFoot("The page had just changed there, so that did nothing.");
});
