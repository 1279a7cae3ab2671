const PAGE = 100;
const get = (id) => document.getElementById(id);
const { examples, senses, answers } = JSON.parse(get("data").textContent);
const FILTERS = ["acronym", "first", "second", "seed", "show"];
let shown = PAGE;

// Text is only ever appended as text, never parsed.
function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

// A run that lacks the chosen seed has its first one.
function modelOf(run) {
  const [seed, places] = answers[run].find(([seed]) => `${seed}` === get("seed").value) ?? answers[run][0];
  return { title: seed === null ? run : `${run}, seed ${seed}`, places };
}

function card(place, models) {
  const { id, before, acronym, after, gold } = examples[place];
  const lines = models.map(({ title, places }) => {
    const verdict = places[place] === gold ? "right" : "wrong";
    return element("p", verdict, `${title} (${verdict}): ${senses[acronym][places[place]]}`);
  });
  const sentence = element("p", "", before, element("mark", "", acronym), after);
  return element("article", "", sentence, element("p", "note", `${id}, gold: ${senses[acronym][gold] ?? `${gold} (not in the dictionary)`}`), ...lines);
}

function show(text, places = [], models = []) {
  get("count").textContent = text;
  document.querySelector("main").replaceChildren(...places.slice(0, shown).map((place) => card(place, models)));
  get("more").hidden = places.length <= shown;
}

function offerSeeds(wanted) {
  const seeds = (answers[get("first").value] ?? []).map(([seed]) => `${seed ?? "none"}`);
  get("seed").replaceChildren(...seeds.map((seed) => new Option(seed, seed, false, seed === wanted)));
}

function draw() {
  if (!get("first").value) return show("Choose a method.");
  const runs = [get("first").value, get("second").value].filter(Boolean);
  if (get("show").value === "disagree" && new Set(runs).size < 2) {
    return show("Choose a second method, to see where the two disagree.");
  }
  const models = runs.map(modelOf);
  const acronym = get("acronym").value.trim().toLowerCase();
  const wanted = {
    all: () => true,
    wrong: (place) => models[0].places[place] !== examples[place].gold,
    disagree: (place) => models[0].places[place] !== models.at(-1).places[place],
  }[get("show").value];
  const places = [...examples.keys()].filter(
    (place) => (!acronym || examples[place].acronym.toLowerCase() === acronym) && wanted(place),
  );
  const seeds = answers[runs[0]].length;
  const mean = seeds > 1 ? ` The report has the mean of its ${seeds} seeds.` : "";
  show(`${places.length} of ${examples.length} test examples, for ${models[0].title}.${mean}`, places, models);
}

// The address holds the filters, so that Back, a reload and a link all show the same list.
function remember() {
  offerSeeds(get("seed").value);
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
  const unknown = ["first", "second"].find((id) => filters.get(id) && !Object.hasOwn(answers, filters.get(id)));
  if (unknown) get(unknown).selectedIndex = -1;
  offerSeeds(filters.get("seed"));
  if (unknown) show(`The run ${filters.get(unknown)} is unknown: this profile has no scores of it.`);
  else draw();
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
