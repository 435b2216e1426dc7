// Keeps the page in step with the game. The server sends escaped HTML for each region that it draws.
const { view, game, token } = document.body.dataset;
const byId = (id) => document.getElementById(id);
const withToken = (path, extra = {}) => `${path}?${new URLSearchParams(token ? { ...extra, token } : extra)}`;
const RECONNECT_MS = 1000;
const SILENCE_MS = 12000;
const drawn = {};
let announced = null;
let run = null;
let source = null;
let watchdog = null;

function draw(regions) {
  for (const [id, html] of Object.entries(regions)) {
    const region = byId(id);
    if (!region || drawn[id] === html) continue;
    const focused = region.contains(document.activeElement) ? document.activeElement.textContent : null;
    region.innerHTML = drawn[id] = html;
    for (const link of region.querySelectorAll("[data-page]")) link.href = withToken(link.dataset.page);
    if (focused === null) continue;
    // Keep the keyboard's place: on the same button if it is still there, else on the first.
    const controls = [...region.querySelectorAll("button, a")];
    (controls.find((control) => control.textContent === focused) || controls[0])?.focus();
  }
}

function announce(text) {
  if (!byId("announce").checked) return;
  const line = document.createElement("p");
  line.textContent = text;
  byId("announcer").append(line);
  while (byId("announcer").children.length > 10) byId("announcer").firstChild.remove();
}

function announceNew(said) {
  // What was said before the page opened is not news.
  for (const [number, text] of announced === null ? [] : said) if (number > announced) announce(text);
  announced = Math.max(announced ?? 0, ...said.map(([number]) => number));
}

function showClock({ seconds = null, paused }) {
  const hourglass = byId("hourglass");
  hourglass.hidden = seconds === null;
  hourglass.classList.toggle("low", seconds <= 30);
  hourglass.querySelector(".label").textContent = paused ? "Paused" : "Hourglass";
  hourglass.querySelector("strong").textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

function showListening(text, on = false) {
  byId("listening").textContent = text;
  byId("listening").classList.toggle("on", on);
}

function update(event) {
  const news = JSON.parse(event.data);
  if (news.game && news.game !== game) return location.reload();
  if (news.run && run && news.run !== run) announced = 0;
  run = news.run ?? run;
  if (news.regions) {
    draw(news.regions);
    announceNew(news.said);
  }
  showClock(news);
  showListening(news.listening ? "Listening" : "Not listening", news.listening);
  reconnectIn(SILENCE_MS);
}

function reconnectIn(milliseconds) {
  clearTimeout(watchdog);
  watchdog = setTimeout(connect, milliseconds);
}

function connect() {
  source?.close();
  source = new EventSource(withToken("/events", { view }));
  source.onmessage = update;
  source.onerror = () => {
    source.close();
    if (byId("listening").textContent !== "Reconnecting") announce("The connection is lost. Reconnecting.");
    showListening("Reconnecting");
    reconnectIn(RECONNECT_MS);
  };
  reconnectIn(SILENCE_MS);
}

async function send(line) {
  const answer = await fetch(withToken(line ? "/say" : "/talk"), { method: "POST", body: line }).catch(() => null);
  if (!answer?.ok) announce("That was not sent. Try again.");
  return answer?.ok;
}

byId("buttons")?.addEventListener("click", (event) => {
  if ("line" in event.target.dataset) send(event.target.dataset.line);
});
byId("typing")?.addEventListener("submit", async (event) => {
  event.preventDefault();
  const line = byId("line").value.trim();
  if (line && (await send(line))) byId("line").value = "";
});
byId("theme").value = looks.theme;
byId("theme").addEventListener("change", (event) => applyLooks({ theme: event.target.value }));
byId("larger").addEventListener("click", () => applyLooks({ scale: Math.min(3, looks.scale + 0.25) }));
byId("smaller").addEventListener("click", () => applyLooks({ scale: Math.max(0.75, looks.scale - 0.25) }));
connect();
