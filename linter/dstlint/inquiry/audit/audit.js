const form = document.getElementById("filters");
const names = ["repo", "effect", "q"];
const folds = [...document.querySelectorAll("details")];
const openAtFirst = new Set(folds.filter((fold) => fold.open));
const blocks = [...document.querySelectorAll(".jobs tbody")].map((element) => ({
  element,
  holders: [...document.querySelectorAll("details, section")].filter((h) => h.contains(element)),
  rows: [...element.rows].map((row) => ({ row, repo: row.dataset.repo, kind: row.dataset.kind })),
}));
const total = blocks.reduce((sum, block) => sum + block.rows.length, 0);
let applied = JSON.stringify(["", "", ""]);

// Only the cell that describes the job is searched, and not its state or advice.
const textOf = (entry) => (entry.text ??= entry.row.cells[1].textContent.toLowerCase());

function applyFilters() {
  const [repo, effect, query] = names.map((name) => form.elements[name].value);
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const isFiltered = Boolean(repo || effect || words.length);
  const counts = new Map();
  let shown = 0;
  for (const { element, holders, rows } of blocks) {
    const before = shown;
    for (const entry of rows) {
      const fits =
        (!repo || entry.repo === repo) &&
        (!effect || entry.kind === effect) &&
        words.every((word) => textOf(entry).includes(word));
      if (entry.row.hidden === fits) entry.row.hidden = !fits;
      if (!fits) continue;
      shown += 1;
      for (const holder of holders) {
        const kinds = counts.get(holder) ?? counts.set(holder, {}).get(holder);
        for (const kind of ["", entry.kind]) kinds[kind] = (kinds[kind] ?? 0) + 1;
      }
    }
    element.hidden = shown === before;
  }
  for (const holder of document.querySelectorAll("details, section")) holder.hidden = !counts.has(holder);
  for (const count of document.querySelectorAll(".count")) {
    count.textContent = counts.get(document.getElementById(count.dataset.in))?.[count.dataset.of] ?? 0;
  }
  const state = JSON.stringify([repo, effect, query]);
  if (state !== applied) for (const fold of folds) fold.open = isFiltered || openAtFirst.has(fold);
  applied = state;
  document.body.classList.toggle("filtered", isFiltered);
  document.getElementById("nothing").hidden = shown > 0 || !isFiltered;
  document.getElementById("count").textContent = `${shown} of ${total} rows`;
}

function readAddress() {
  const given = new URLSearchParams(location.search);
  for (const name of names) form.elements[name].value = given.get(name) ?? "";
  applyFilters();
  const target = document.getElementById(location.hash.slice(1));
  if (target instanceof HTMLDetailsElement) target.open = true;
  return target;
}

form.addEventListener("submit", (event) => event.preventDefault());
function writeAddress(event) {
  const given = names.map((name) => [name, form.elements[name].value]).filter(([, value]) => value);
  const address = `?${new URLSearchParams(given)}`;
  // Typing on makes one step in the history, and not one for each letter.
  const isTypingOn = event.target.name === "q" && history.state === "q";
  history[isTypingOn ? "replaceState" : "pushState"](event.target.name, "", address);
  applyFilters();
}
form.elements.q.addEventListener("input", writeAddress);
for (const choice of form.querySelectorAll("select")) choice.addEventListener("change", writeAddress);

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='?']");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const given = new URLSearchParams(location.search);
  for (const [name, value] of new URL(link.href).searchParams) given.set(name, value);
  history.pushState(null, "", `?${given}${link.hash}`);
  readAddress()?.scrollIntoView();
});

document.addEventListener("keydown", (event) => {
  if (event.key === "/" && document.activeElement !== form.elements.q) {
    event.preventDefault();
    form.elements.q.focus();
  }
});

let openedForPrint = [];
addEventListener("beforeprint", () => {
  openedForPrint = folds.filter((fold) => !fold.open && !/inventory|office/.test(fold.id));
  for (const fold of openedForPrint) fold.open = true;
});
addEventListener("afterprint", () => {
  for (const fold of openedForPrint) fold.open = false;
});
for (const event of ["pageshow", "popstate"]) addEventListener(event, readAddress);
readAddress()?.scrollIntoView();
