// Keeps the page in step with the game. The server sends escaped HTML for each region that it draws.
const { view, game, token } = document.body.dataset;
const address = (path, extra = {}) => `${path}?${new URLSearchParams({ view, ...extra, ...(token && { token }) })}`;
const IS_SECURE = location.protocol === "https:";
const RECONNECT_MS = 1000;
const SILENCE_MS = 8000;
const LOST = "The Narrator is not answering, so the buttons are off. This page will come back by itself.";
const LOCKED_OUT = "This address no longer works. Scan the code again, or ask for the new address.";
// `sending` is the form whose tap is on its way. Meanwhile replies wait to be announced.
const page = { regions: {}, drawn: {}, status: {}, run: null, memory: document.body.dataset.memory, isLive: false, sending: "", announced: null, unannounced: [] };
let socket = null;
let watchdog = null;

function layOut(isOwnDoing = isBusy()) {
  keepingPlace(() => {
    for (const [id, html] of Object.entries(page.regions)) {
      // A television's regions are trimmed to fit, and so must be drawn whole again.
      if (byId(id) && (html !== page.drawn[id] || view === "table")) redraw(byId(id), html, !isOwnDoing);
    }
    page.drawn = page.regions;
    showClocks();
    fillInDrafts();
    showUnsent();
    placeAnswers();
    fit();
  }, isOwnDoing);
  dispatchEvent(new Event("drawn"));
}

// A refusal is announced by its own alert, so it is left out here.
function announce(except = "") {
  for (const text of page.unannounced.splice(0)) {
    if (!looks.announce || except.includes(text)) continue;
    byId("announcer").append(Object.assign(document.createElement("p"), { textContent: text }));
  }
  while (byId("announcer").children.length > 10) byId("announcer").firstChild.remove();
}

function noteReplies(said) {
  // What was said before the page opened is not news.
  const news = page.announced === null ? [] : said.filter(([number]) => number > page.announced);
  page.unannounced.push(...news.map(([, text]) => text));
  page.announced = Math.max(page.announced ?? 0, ...said.map(([number]) => number));
  if (!page.sending) announce(all(".refused p").map((one) => one.textContent).join());
}

// These change every second, and so come without the regions.
function showClocks() {
  const { seconds = null, paused, timers = [], phones = "" } = page.status;
  const line = (textContent) => Object.assign(document.createElement("p"), { textContent }).outerHTML;
  redraw(byId("timers"), timers.map(line).join(""));
  redraw(byId("phones"), phones && line(phones));
  const hourglass = byId("hourglass");
  if (!hourglass) return;
  hourglass.hidden = seconds === null;
  hourglass.classList.toggle("low", seconds <= 30);
  hourglass.querySelector(".label").textContent = paused ? "Paused" : "Hourglass";
  hourglass.querySelector("strong").textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

// What the clocks take up, as far as it could move the rest.
const roomFor = ({ seconds = null, timers = [], phones = "" }) => String([seconds === null, phones, timers.map((one) => one.length)]);

function showState(text, trouble = "") {
  byId("listening").textContent = text;
  byId("listening").classList.toggle("on", text === "Listening");
  const hasChanged = page.isLive === Boolean(trouble) || byId("lost").textContent !== trouble;
  page.isLive = !trouble;
  if (hasChanged) keepingPlace(() => (byId("lost").textContent = trouble));
  return hasChanged;
}

// What has been said may hold words that are now erased, or hidden again.
function forget() {
  dropAnswers(() => true);
  byId("announcer").replaceChildren();
  page.unannounced = [];
}

function update(event) {
  const news = JSON.parse(event.data);
  watch(lose, SILENCE_MS);
  page.hasHadNews = true;
  // A tutorial has fewer seats, and must not cost a phone its microphone.
  if (news.moved && !page.holdsSeat) return location.replace(news.moved);
  if (news.game && news.game !== game) return location.reload();
  if (page.run && news.run !== page.run) page.announced = 0;
  if (news.memory && news.memory !== page.memory) forget();
  // The first news only completes the page.
  const isFirst = !page.edition;
  const hasMoved = roomFor(news) !== roomFor(page.status);
  Object.assign(page, { run: news.run ?? page.run, memory: news.memory ?? page.memory, status: news });
  if (news.regions) Object.assign(page, { regions: news.regions, edition: news.edition });
  if (showState(news.listening ? "Listening" : "Not listening") || news.regions || hasMoved) layOut(isFirst || isBusy());
  else showClocks();
  if (news.said) noteReplies(news.said);
}

async function lose() {
  watch(connect, RECONNECT_MS);
  if (page.isLive || !byId("lost").textContent) showState("Reconnecting", LOST) && layOut();
  // A socket doesn't tell why it failed, but a request does.
  const answer = await fetch(location.href, { method: "HEAD" }).catch(() => null);
  if (answer?.status === 403 && showState("Locked out", LOCKED_OUT)) layOut();
  // Safari may refuse a socket to a certificate that it has only been told to put up with.
  if (IS_SECURE && answer?.ok && !page.hasHadNews) page.usesEvents = !page.usesEvents;
}

function watch(then, milliseconds) {
  clearTimeout(watchdog);
  watchdog = setTimeout(then, milliseconds);
}

function connect() {
  if (socket) Object.assign(socket, { onmessage: null, onclose: null, onerror: null }).close();
  page.hasHadNews = false;
  socket = page.usesEvents ? new EventSource(address("/events")) : new WebSocket(`${IS_SECURE ? "wss" : "ws"}://${location.host}${address("/live")}`);
  socket.onmessage = update;
  socket[page.usesEvents ? "onerror" : "onclose"] = lose;
  watch(lose, SILENCE_MS);
}

// The lock ends whenever the page is hidden, and Safari grants one only inside a tap. Plain HTTP seldom allows any.
async function stayAwake() {
  if (document.hidden || page.wakeLock?.released === false) return;
  page.wakeLock = await navigator.wakeLock?.request("screen").catch(() => null);
}

// A phone's keyboard and address bar change only the height, and must move nothing.
addEventListener("resize", () => {
  if (view === "table" || innerWidth !== page.width) layOut(true);
  page.width = innerWidth;
});
addEventListener("toggle", fitWords, true);
for (const chance of ["visibilitychange", "click"]) addEventListener(chance, stayAwake);
addEventListener("DOMContentLoaded", () => {
  page.width = innerWidth;
  stayAwake();
  restoreAnswers();
  layOut(true);
  returnToPlace();
  fitWords();
  connect();
  // The focus must never be scrolled to behind the foot of the window.
  const dock = byId("dock");
  if (dock) new ResizeObserver(() => document.documentElement.style.setProperty("--dock", `${dock.offsetHeight}px`)).observe(dock);
});
