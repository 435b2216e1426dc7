// Each browser's own colours, text size and screen reader choice. This runs before the page is drawn, so nothing flashes.
const looks = {
  theme: localStorage.getItem("theme") || (matchMedia("(prefers-color-scheme: light)").matches ? "light" : "dark"),
  scale: Number(localStorage.getItem("scale")) || 1,
  announce: localStorage.getItem("announce") !== "false",
};

function applyLooks(changes = {}) {
  Object.assign(looks, changes);
  for (const [name, value] of Object.entries(changes)) localStorage.setItem(name, value);
  document.documentElement.dataset.theme = looks.theme;
  document.documentElement.style.setProperty("--scale", looks.scale);
}

// The secure page is another site to the browser, so its link carries these along.
const carried = location.hash.match(/^#(dark|light|yellow),([0-3](?:\.\d+)?),(true|false)$/);
applyLooks(carried ? { theme: carried[1], scale: Number(carried[2]) || 1, announce: carried[3] === "true" } : {});
if (carried) history.replaceState(null, "", location.pathname + location.search);

addEventListener("DOMContentLoaded", () => {
  const resize = (step) => {
    applyLooks({ scale: Math.min(3, Math.max(0.75, looks.scale + step)) });
    layOut(true);
  };
  byId(`theme-${looks.theme}`).checked = true;
  byId("theme").addEventListener("change", (event) => applyLooks({ theme: event.target.value }));
  byId("announce").checked = looks.announce;
  byId("announce").addEventListener("change", (event) => applyLooks({ announce: event.target.checked }));
  byId("secure")?.addEventListener("click", ({ target }) => (target.hash = [looks.theme, looks.scale, looks.announce]));
  byId("larger").addEventListener("click", () => resize(0.25));
  byId("smaller").addEventListener("click", () => resize(-0.25));
});
