// Each browser's own colours and text size. This runs before the page is drawn, so nothing flashes.
const looks = {
  theme: localStorage.getItem("theme") || (matchMedia("(prefers-color-scheme: light)").matches ? "light" : "dark"),
  scale: Number(localStorage.getItem("scale")) || 1,
};

function applyLooks(changes = {}) {
  Object.assign(looks, changes);
  for (const [name, value] of Object.entries(changes)) localStorage.setItem(name, value);
  document.documentElement.dataset.theme = looks.theme;
  document.documentElement.style.setProperty("--scale", looks.scale);
}

applyLooks();
