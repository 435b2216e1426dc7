// What came of a tap stands beside the form that it came from, whatever others do meanwhile.
const SHOWN_MS = 2000;
const MS_A_LETTER = 60;
const answers = new Map();
let fading = null;

// A word that a tap was taken. It covers little, and goes by itself.
function showAtFoot(text = "") {
  clearTimeout(fading);
  byId("taken").textContent = text;
  if (text) fading = setTimeout(showAtFoot, SHOWN_MS + MS_A_LETTER * text.length);
}

// `heed` sends the tap again, if the receipt is a caution.
function showAnswer(id, { is_taken: isTaken, text, asks }, heed) {
  const answer = byId("answer-model").content.firstElementChild.cloneNode(true);
  const [words, yes, close] = answer.children;
  answer.classList.toggle("refused", !isTaken);
  if (!isTaken) words.setAttribute("role", "alert");
  words.textContent = text;
  Object.assign(yes, { id: `heed-${id}`, onclick: heed });
  Object.assign(close, { id: `close-${id}`, textContent: asks ? "No" : "Close" });
  close.onclick = () => {
    dropAnswers((one) => one === id);
    byId(id)?.querySelector("button").focus({ preventScroll: true });
  };
  if (!asks) yes.remove();
  dropAnswers((one) => one === id);
  answers.set(id, answer);
  layOut(true);
  // A second Enter must not say yes.
  if (asks) close.focus({ preventScroll: true });
  answer.scrollIntoView({ block: "nearest" });
  if (!asks) document.activeElement.closest("form")?.contains(answer) && document.activeElement.scrollIntoView({ block: "nearest" });
}

function dropAnswers(isDone) {
  for (const [id, answer] of answers) {
    if (!isDone(id, answer)) continue;
    answer.remove();
    answers.delete(id);
  }
}

// One whose form has gone goes to the foot of the window. A caution goes with its form.
function placeAnswers() {
  dropAnswers((id, answer) => !byId(id) && answer.querySelector(".heed"));
  for (const [id, answer] of answers) {
    const home = byId(id) && !byId(id).closest("#dock") ? byId(id) : byId("stray");
    if (answer.parentNode !== home) home.append(answer);
  }
}
