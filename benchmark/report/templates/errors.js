const PAGE = 100;
const get = (id) => document.getElementById(id);
const { examples, senses, answers } = JSON.parse(get("data").textContent);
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
  return element("article", "", sentence, element("p", "note", `${id}, gold: ${senses[acronym][gold]}`), ...lines);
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
  get("count").textContent = `${places.length} of ${examples.length} test examples`;
  document.querySelector("main").replaceChildren(...places.slice(0, shown).map((place) => card(place, runs)));
  get("more").hidden = places.length <= shown;
}

for (const run of Object.keys(answers)) {
  get("first").add(new Option(run));
  get("second").add(new Option(run));
}
for (const acronym of Object.keys(senses)) get("acronyms").append(new Option(acronym));
get("second").addEventListener("input", () => {
  get("show").value = get("second").value ? "disagree" : "wrong";
});
document.forms[0].addEventListener("submit", (event) => event.preventDefault());
document.forms[0].addEventListener("input", () => { shown = PAGE; draw(); });
get("more").addEventListener("click", () => { shown += PAGE; draw(); });
draw();
