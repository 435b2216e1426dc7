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
function addAnswer(id, receipt, heed) {
  const answer = byId("answer-model").content.firstElementChild.cloneNode(true);
  const [words, yes, close] = answer.children;
  Object.assign(answer, { receipt, caution: byId(id)?.dataset.caution });
  answer.classList.toggle("refused", !receipt.is_taken);
  if (!receipt.is_taken) words.setAttribute("role", "alert");
  words.textContent = receipt.text;
  Object.assign(yes, { id: `heed-${id}`, onclick: heed });
  Object.assign(close, { id: `close-${id}`, textContent: receipt.asks ? "No" : "Close" });
  close.onclick = () => dropAnswers((one) => one === id);
  if (!receipt.asks) yes.remove();
  dropAnswers((one) => one === id);
  answers.set(id, answer);
  return answer;
}

function showAnswer(id, receipt, heed) {
  const answer = addAnswer(id, receipt, heed);
  layOut(true);
  answer.scrollIntoView({ block: "nearest" });
  // A caution is read from its start, and a second Enter must not say yes.
  if (receipt.asks) {
    answer.firstElementChild.focus({ preventScroll: true });
    answer.scrollIntoView({ block: answer.getBoundingClientRect().top < 0 ? "start" : "nearest" });
  } else if (byId(id)?.contains(document.activeElement)) document.activeElement.scrollIntoView({ block: "nearest" });
}

// They are kept with how much had been forgotten, so that none outlasts an erasing while the page was away.
function storeAnswers() {
  const kept = [...answers].map(([id, { receipt }]) => [id, receipt]).filter(([, receipt]) => receipt.is_taken);
  sessionStorage.setItem(shelf("answers"), JSON.stringify({ kept, memory: page.memory }));
}

function restoreAnswers() {
  const { kept = [], memory } = JSON.parse(sessionStorage.getItem(shelf("answers"))) ?? {};
  if (memory === page.memory) for (const [id, receipt] of kept) addAnswer(id, receipt);
}

addEventListener("pagehide", storeAnswers);

function dropAnswers(isDone) {
  for (const [id, answer] of answers) {
    if (!isDone(id, answer)) continue;
    if (answer.contains(document.activeElement)) byId(id)?.querySelector("button").focus({ preventScroll: true });
    answer.remove();
    answers.delete(id);
  }
}

// One whose form has gone goes to the foot of the window. A caution goes when it no longer holds.
function placeAnswers() {
  dropAnswers((id, { receipt, caution }) => receipt.asks && (!byId(id) || byId(id).dataset.caution !== caution));
  for (const [id, answer] of answers) {
    const home = byId(id) && !byId(id).closest("#dock") ? byId(id) : byId("stray");
    if (answer.parentNode !== home) home.append(answer);
  }
}
