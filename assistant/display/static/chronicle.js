// The button is shown only where this runs: a mail program's preview runs no script.
const printButton = document.getElementById("print");
printButton.hidden = false;
printButton.addEventListener("click", () => window.print());
