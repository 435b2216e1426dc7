// Makes things fit: no word is broken or cut off, and a television never scrolls.
const SMALLEST_PIXELS = 14;
const overflows = (box) => box.scrollHeight > box.clientHeight;

// Only the text that holds a word too long for its line is made smaller, so that the rest stays as large as was asked.
function fitWords() {
  for (const box of all(".fitted")) {
    box.classList.remove("fitted", "broken");
    box.style.fontSize = "";
  }
  const blockOf = (one) => (one.clientWidth || one === document.body ? one : blockOf(one.parentNode));
  const hasText = (one) => [...one.childNodes].some((node) => node.data?.trim());
  const shown = all("body :not(svg *, .unseen *)").filter((one) => hasText(one) && isShown(one) && one.getClientRects().length);
  let boxes = [...new Set(shown.map(blockOf))];
  for (let pass = 0; pass < 6 && boxes.length; pass++) {
    boxes = boxes.filter((box) => box.scrollWidth > box.clientWidth);
    const sizes = boxes.map((box) => (0.96 * parseFloat(getComputedStyle(box).fontSize) * box.clientWidth) / box.scrollWidth);
    boxes.forEach((box, at) => {
      box.classList.add("fitted");
      box.classList.toggle("broken", sizes[at] < SMALLEST_PIXELS);
      box.style.fontSize = `${Math.max(sizes[at], SMALLEST_PIXELS)}px`;
    });
  }
}

function shrink(box, sizes) {
  for (const size of ["", ...sizes]) {
    box.style.fontSize = size;
    if (!overflows(box)) return;
  }
}

function fitCaptions(captions) {
  shrink(captions, ["0.9em", "0.8em"]);
  const parts = all(".words", captions).map((part) => [part, part.textContent.split(" ")]);
  while (overflows(captions) && parts.length) {
    const [part, words] = parts.reduce((longest, one) => (one[1].length > longest[1].length ? one : longest));
    if (words.length < 2) return;
    words.splice(Math.floor(0.9 * words.length));
    part.textContent = `${words.join(" ")} …`;
  }
}

// What a column can do without, the least missed first. A card's heading goes last, so that it can say what is left out.
function* spareParts(column) {
  const lastFirst = (selector) => all(selector, column).reverse();
  yield* lastFirst(".spare li:nth-child(n + 3)");
  yield* all(".grows li:nth-last-child(n + 4)", column);
  yield* lastFirst(".spare");
  for (const size of ["0.8em", "0.6em", "0.5em"]) {
    if (overflows(column)) for (const dice of all(".dice:has(li:nth-child(4))", column)) dice.style.fontSize = size;
  }
  yield* all(".grows li:not(:last-child)", column);
  yield* all(".log li", column);
  yield* lastFirst(".extra");
  yield* lastFirst(".card:not(.with-dice) .lines:not(.grows) li:nth-child(n + 2)");
  yield* lastFirst(".card:not(.with-dice) li");
  yield* lastFirst(".card:not(:first-child)");
  yield* lastFirst(".with-dice .lines li");
}

function setHidden(part, isHidden) {
  part.toggleAttribute("hidden", isHidden);
  const more = part.closest(".card").querySelector(".more");
  if (more && part.matches("li")) {
    const count = Number(more.dataset.leftOut) + all("li[hidden]", part.parentNode).length;
    more.firstChild.textContent = count;
    more.hidden = !count;
  }
  const column = part.closest(".column");
  const titles = all(".card[hidden]:not(.spare) h2", column).map((one) => one.textContent);
  Object.assign(column.lastElementChild, { hidden: !titles.length, textContent: `No room for: ${titles.join("; ")}` });
}

function fitColumn(column) {
  shrink(column, ["0.9em", "0.8em"]);
  const dropped = new Set();
  for (const part of spareParts(column)) {
    if (!overflows(column)) break;
    setHidden(part, true);
    dropped.add(part);
  }
  for (let size = 0.7; size > 0.2 && overflows(column); size -= 0.1) column.style.fontSize = `${size}em`;
  // Something large may have made room for lines that went before it.
  const full = new Set();
  for (const line of [...dropped].reverse().filter((part) => part.matches("li"))) {
    if (full.has(line.parentNode)) continue;
    setHidden(line, false);
    if (!overflows(column)) continue;
    setHidden(line, true);
    full.add(line.parentNode);
  }
}

function fit() {
  const root = document.documentElement;
  const isTelevision = getComputedStyle(root).getPropertyValue("--television");
  root.style.setProperty("--fit", 1);
  fitWords();
  if (!isTelevision) return;
  // The heading, the numbers and the dice come first. If those alone are too tall, everything is made smaller.
  for (let size = 0.9; size > 0.2 && overflows(document.querySelector("main")); size -= 0.1) {
    root.style.setProperty("--fit", size);
    fitWords();
  }
  fitCaptions(byId("captions"));
  all(".column").forEach(fitColumn);
}
