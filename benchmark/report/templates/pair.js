{
  const contrasts = JSON.parse(document.getElementById("contrasts").textContent);
  const form = document.getElementById("pair");
  const { first, second } = form.elements;
  for (const run of Object.keys(contrasts)) {
    first.add(new Option(run, run));
    second.add(new Option(run, run));
  }
  second.selectedIndex = 1;

  const draw = () => {
    const sentences = contrasts[first.value][second.value] ?? ["Choose two different runs."];
    const items = sentences.map((textContent) => Object.assign(document.createElement("li"), { textContent }));
    document.getElementById("contrast").replaceChildren(...items);
  };
  form.addEventListener("input", draw);
  draw();
}
