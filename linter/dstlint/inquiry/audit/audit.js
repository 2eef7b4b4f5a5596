const filter = document.getElementById("filter");
const count = document.getElementById("count");
const sections = [...document.querySelectorAll("details")].map((element) => {
  const title = element.querySelector("h2").textContent;
  const rows = [...element.querySelectorAll("tbody tr")].map((row) => ({
    row,
    text: [title, ...[...row.cells].map((cell) => cell.textContent)].join(" ").toLowerCase(),
  }));
  return { element, rows };
});

function applyFilter() {
  const words = filter.value.toLowerCase().split(/\s+/);
  let shown = 0;
  let total = 0;
  for (const { element, rows } of sections) {
    const before = shown;
    for (const { row, text } of rows) {
      row.hidden = !words.every((word) => text.includes(word));
      shown += row.hidden ? 0 : 1;
    }
    total += rows.length;
    element.hidden = shown === before;
  }
  count.textContent = `${shown} of ${total} rows`;
}

filter.addEventListener("input", applyFilter);
document.addEventListener("keydown", (event) => {
  if (event.key === "/" && document.activeElement !== filter) {
    event.preventDefault();
    filter.focus();
  }
});
applyFilter();
