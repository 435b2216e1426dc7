// Sends a tap, once, and shows what came of it.
// The page is redrawn well within a double tap, so its second half would land on a new button. Buttons rest this long.
const REST_MS = 500;
const PATIENCE_MS = 10000;
const SHOWN_MS = 2000;
const MS_A_LETTER = 60;
const NOT_SENT = "That may not have reached the Narrator. Look before you tap again.";
let isResting = false;
let fading = null;

function markButtons() {
  for (const button of all("form button, #talk")) {
    button.disabled = !page.isLive;
    // Unlike `disabled`, this leaves the focus where it is.
    if (isResting || page.isTapping) button.setAttribute("aria-disabled", "true");
    else button.removeAttribute("aria-disabled");
  }
}

function showReceipt({ is_taken: isTaken, text } = { text: "" }) {
  clearTimeout(fading);
  byId("refused").textContent = isTaken ? "" : text;
  byId("taken").textContent = isTaken ? text || "Done." : "";
  byId("receipt").className = isTaken ? "taken" : text && "refused";
  if (isTaken) fading = setTimeout(showReceipt, SHOWN_MS + MS_A_LETTER * text.length);
  fitWords();
}

async function post(path, body, extra) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), PATIENCE_MS);
  try {
    const answer = await fetch(address(path, extra), { method: "POST", body, signal: giveUp.signal });
    if (!answer.ok) return { is_taken: false, text: await answer.text() };
    return answer.status === 204 ? { is_taken: true, text: "Go ahead." } : await answer.json();
  } catch {
    return { is_taken: false, text: NOT_SENT };
  } finally {
    clearTimeout(timer);
  }
}

// A button that is taken says no more than `done`, so as not to cover the page. Its reply is in the captions.
async function tap(path, body, done = "") {
  isResting = page.isTapping = true;
  setTimeout(() => {
    isResting = false;
    markButtons();
  }, REST_MS);
  markButtons();
  showReceipt();
  const receipt = await post(path, body, { id: crypto.getRandomValues(new Uint32Array(3)).join("-") });
  page.isTapping = false;
  markButtons();
  showReceipt(receipt.is_taken && done ? { is_taken: true, text: done } : receipt);
  announce(receipt.is_taken ? "" : receipt.text);
  return receipt.is_taken;
}

function valuesOf(form, submitter) {
  const values = {};
  const entries = [...new FormData(form), ...(submitter?.name ? [[submitter.name, submitter.value]] : [])];
  for (const [name, value] of entries) (values[name] ??= []).push(value);
  return values;
}

function goToSeat(name) {
  const look = () => all("#seats a").find((link) => link.textContent === name)?.click();
  addEventListener("drawn", look);
  look();
}

addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = event.target;
  const line = byId("line")?.value.trim();
  if (isResting || page.isTapping || !page.isLive || (form.id === "typing" && !line)) return;
  const values = valuesOf(form, event.submitter);
  const label = event.submitter?.getAttribute("aria-label") ?? form.querySelector("button").firstChild.data;
  const pressed = JSON.stringify({ button: form.dataset.button, stamp: page.stamp, values });
  if (!(await (form.id === "typing" ? tap("/say", line) : tap("/tap", pressed, `Done: ${label}`)))) return;
  byId(form.id)?.reset();
  if (view === "seats" && values.name) goToSeat(values.name[0].trim().replace(/\s+/g, " "));
});

addEventListener("click", async (event) => {
  if (event.target.id === "dismiss") showReceipt();
  if (event.target.id === "talk") showReceipt(await post("/talk", ""));
});
addEventListener("drawn", markButtons);
