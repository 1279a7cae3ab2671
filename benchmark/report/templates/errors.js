const PAGE = 100;
const get = (id) => document.getElementById(id);
const { examples, senses, answers } = JSON.parse(get("data").textContent);
const FILTERS = ["acronym", "first", "second", "show"];
let shown = PAGE;

// Text is only ever appended as text, never parsed.
function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function card(place, runs) {
  const { id, before, acronym, after, gold } = examples[place];
  const lines = runs.map((run) => {
    const verdict = answers[run][place] === gold ? "right" : "wrong";
    return element("p", verdict, `${run} (${verdict}): ${senses[acronym][answers[run][place]]}`);
  });
  const sentence = element("p", "", before, element("mark", "", acronym), after);
  return element("article", "", sentence, element("p", "note", `${id}, gold: ${senses[acronym][gold] ?? `${gold} (not in the dictionary)`}`), ...lines);
}

function draw() {
  const runs = [get("first").value, get("second").value].filter(Boolean);
  const acronym = get("acronym").value.trim().toLowerCase();
  const wanted = {
    all: () => true,
    wrong: (place) => answers[runs[0]][place] !== examples[place].gold,
    disagree: (place) => answers[runs[0]][place] !== answers[runs.at(-1)][place],
  }[get("show").value];
  const places = [...examples.keys()].filter(
    (place) => (!acronym || examples[place].acronym.toLowerCase() === acronym) && wanted(place),
  );
  const lacksSecond = get("show").value === "disagree" && new Set(runs).size < 2;
  get("count").textContent = lacksSecond
    ? "Choose a second method, to see where the two disagree."
    : `${places.length} of ${examples.length} test examples`;
  document.querySelector("main").replaceChildren(...places.slice(0, shown).map((place) => card(place, runs)));
  get("more").hidden = places.length <= shown;
}

// The address holds the filters, so that Back, a reload and a link all show the same list.
function remember() {
  const filters = new URLSearchParams([...FILTERS.map((id) => [id, get(id).value]), ["shown", shown]]);
  history.replaceState(null, "", `#${filters}`);
  draw();
}

function recall() {
  const filters = new URLSearchParams(location.hash.slice(1));
  for (const id of FILTERS) {
    get(id).value = filters.get(id) ?? "";
    if (get(id).selectedIndex < 0) get(id).selectedIndex = 0;
  }
  shown = Number(filters.get("shown")) || PAGE;
  draw();
}

for (const run of Object.keys(answers)) {
  get("first").add(new Option(run, run));
  get("second").add(new Option(run, run));
}
for (const acronym of Object.keys(senses)) get("acronyms").append(new Option(acronym));
get("second").addEventListener("input", () => {
  get("show").value = get("second").value ? "disagree" : "wrong";
});
document.forms[0].addEventListener("submit", (event) => event.preventDefault());
document.forms[0].addEventListener("input", () => { shown = PAGE; remember(); });
get("more").addEventListener("click", () => {
  shown += PAGE;
  remember();
  // The button moves down or goes, so the focus is put on the first example that it brought.
  Object.assign(document.querySelector("main").children[shown - PAGE], { tabIndex: -1 }).focus();
});
addEventListener("hashchange", recall);
addEventListener("pageshow", recall);
recall();
