// Sends a tap, once.
// The page is redrawn well within a double tap, so its second half would land on a new button. Buttons rest this long.
const REST_MS = 500;
const PATIENCE_MS = 10000;
const NOT_SENT = "That may not have reached the Narrator. Look before you tap again.";
// A reply leads with its numbers, so this much tells how a roll went.
const FIRST_SENTENCE = /^[^.?]{1,60}\./;
let resting = null;

// The X-card waits for nothing.
const isUrgent = (element) => Boolean(element.closest("#care"));
const isBusy = () => Boolean(resting || page.sending);

function markButtons() {
  for (const button of all("form button:not(.dismiss), #talk")) {
    button.disabled = !page.isLive;
    // Unlike `disabled`, this leaves the focus where it is.
    if (isBusy() && !isUrgent(button)) button.setAttribute("aria-disabled", "true");
    else button.removeAttribute("aria-disabled");
  }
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

async function send(id, path, body) {
  clearTimeout(resting);
  resting = setTimeout(() => {
    resting = null;
    markButtons();
  }, REST_MS);
  page.sending = id;
  markButtons();
  showAtFoot();
  const receipt = await post(path, body, { id: crypto.getRandomValues(new Uint32Array(3)).join("-") });
  page.sending = "";
  markButtons();
  return receipt;
}

async function press(form, submitter, heeded = "") {
  const values = valuesOf(form);
  if (!page.isLive || (isBusy() && !isUrgent(form)) || (form.id === "typing" && !values.line[0].trim())) return;
  const touched = Object.fromEntries(Object.entries(drafts[form.id]?.values ?? {}).filter(([name]) => name in values));
  const untouched = Object.keys(values).filter((name) => !(name in touched));
  if (submitter?.name) values[submitter.name] = [submitter.value];
  const label = submitter?.getAttribute("aria-label") ?? form.querySelector("button").firstChild.data.trim();
  const pressed = JSON.stringify({ button: form.dataset.button, basis: form.dataset.basis, values, untouched, heeded });
  const receipt = await (form.id === "typing" ? send(form.id, "/say", values.line[0].trim()) : send(form.id, "/tap", pressed));
  if (receipt.is_taken) dropDraft(form.id, touched);
  dropAnswers((id, answer) => id === form.id || (id !== "typing" && answer.matches(".refused, #stray *")));
  if (!receipt.is_taken || (receipt.is_answer && receipt.text)) {
    showAnswer(form.id, receipt, () => press(byId(form.id), submitter, receipt.text));
  } else {
    showAtFoot(`Done: ${label}. ${receipt.text.match(FIRST_SENTENCE) ?? ""}`.trim());
    layOut(true);
  }
  announce(receipt.is_taken ? "" : receipt.text);
  if (receipt.is_taken && view === "seats" && values.name) goToSeat(values.name[0].trim().replace(/\s+/g, " "));
}

function goToSeat(name) {
  const look = () => all("#seats a").find((link) => link.textContent === name)?.click();
  addEventListener("drawn", look);
  look();
}

addEventListener("submit", (event) => {
  event.preventDefault();
  press(event.target, event.submitter);
});

// Enter would send the form by its first button, which may be a die.
addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches(".chip input")) return;
  event.preventDefault();
  event.target.click();
});

addEventListener("click", async (event) => {
  if (event.target.id === "talk") showAtFoot((await post("/talk", "")).text);
  // An arrow key chooses too, and must leave the list open.
  const list = event.detail && event.target.closest(".choices .chip")?.closest(".choices");
  if (!list) return;
  list.open = false;
  list.firstElementChild.focus();
});
addEventListener("drawn", markButtons);
