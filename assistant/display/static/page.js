// Keeps the page in step with the game. The server sends escaped HTML for each region that it draws.
const { view, game, token } = document.body.dataset;
const address = (path, extra = {}) => `${path}?${new URLSearchParams({ view, ...extra, ...(token && { token }) })}`;
const RECONNECT_MS = 1000;
const SILENCE_MS = 8000;
const LOST = "The Narrator is not answering, so the buttons are off. This page will come back by itself.";
const LOCKED_OUT = "This address no longer works. Scan the code again, or ask for the new address.";
// `stamp` names the state of the game that the buttons were drawn for. While `isTapping`, replies wait to be announced.
const page = { regions: {}, stamp: "", run: null, isLive: false, isTapping: false, announced: null, unannounced: [] };
let socket = null;
let watchdog = null;

function layOut() {
  keepingPlace(() => {
    for (const [id, html] of Object.entries(page.regions)) if (byId(id)) redraw(byId(id), html);
  });
  fit();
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
  if (!page.isTapping) announce(byId("refused")?.textContent);
}

// Gives whether it came or went, which moves the rest.
function showClock({ seconds = null, paused }) {
  const hourglass = byId("hourglass");
  if (!hourglass) return false;
  const wasHidden = hourglass.hidden;
  hourglass.hidden = seconds === null;
  hourglass.classList.toggle("low", seconds <= 30);
  hourglass.querySelector(".label").textContent = paused ? "Paused" : "Hourglass";
  hourglass.querySelector("strong").textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  return wasHidden !== hourglass.hidden;
}

function showState(text, trouble = "") {
  byId("listening").textContent = text;
  byId("listening").classList.toggle("on", text === "Listening");
  const hasChanged = page.isLive === Boolean(trouble) || byId("lost").textContent !== trouble;
  page.isLive = !trouble;
  if (hasChanged) byId("lost").textContent = trouble;
  return hasChanged;
}

function update(event) {
  const news = JSON.parse(event.data);
  watch(lose, SILENCE_MS);
  if (news.moved) return location.replace(news.moved);
  if (news.game && news.game !== game) return location.reload();
  if (page.run && news.run !== page.run) page.announced = 0;
  page.run = news.run ?? page.run;
  if (news.stamp) Object.assign(page, { regions: news.regions, stamp: news.stamp });
  const hasMoved = [showClock(news), showState(news.listening ? "Listening" : "Not listening")].includes(true);
  if (news.stamp || hasMoved) layOut();
  if (news.stamp) noteReplies(news.said);
}

async function lose() {
  watch(connect, RECONNECT_MS);
  if (page.isLive || !byId("lost").textContent) showState("Reconnecting", LOST) && layOut();
  // A socket doesn't tell why it failed, but a request does.
  const answer = await fetch(location.href, { method: "HEAD" }).catch(() => null);
  if (answer?.status === 403 && showState("Locked out", LOCKED_OUT)) layOut();
}

function watch(then, milliseconds) {
  clearTimeout(watchdog);
  watchdog = setTimeout(then, milliseconds);
}

function connect() {
  if (socket) Object.assign(socket, { onmessage: null, onclose: null }).close();
  socket = new WebSocket(`ws://${location.host}${address("/live")}`);
  socket.onmessage = update;
  socket.onclose = lose;
  watch(lose, SILENCE_MS);
}

// The lock ends whenever the page is hidden. Browsers allow it on this computer, and seldom over plain HTTP.
function stayAwake() {
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}

addEventListener("resize", layOut);
addEventListener("toggle", fitWords, true);
addEventListener("visibilitychange", stayAwake);
addEventListener("DOMContentLoaded", () => {
  stayAwake();
  layOut();
  connect();
});
