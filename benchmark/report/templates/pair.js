{
  const contrasts = JSON.parse(document.getElementById("contrasts").textContent);
  const form = document.getElementById("pair");
  const { first, second } = form.elements;
  for (const run of Object.keys(contrasts)) {
    first.add(new Option(run, run));
    second.add(new Option(run, run));
  }

  const show = (sentences) => {
    const items = sentences.map((textContent) => Object.assign(document.createElement("li"), { textContent }));
    document.getElementById("contrast").replaceChildren(...items);
  };
  const draw = () => show(contrasts[first.value]?.[second.value] ?? ["Choose two different runs."]);
  // The address holds the choice, so that a link and Back both bring it back.
  const recall = () => {
    const chosen = new URLSearchParams(location.search);
    const names = [first, second].map((select, place) => chosen.get(select.name) || select.options[place].value);
    [first.value, second.value] = names;
    const unknown = names.filter((name) => !Object.hasOwn(contrasts, name));
    if (!unknown.length) return draw();
    show(unknown.map((name) => `The run ${name} is unknown: it is not on this leaderboard.`));
  };
  form.addEventListener("change", () => {
    const section = [...document.querySelectorAll("h2")].findLast(
      (heading) => heading.compareDocumentPosition(form) & Node.DOCUMENT_POSITION_FOLLOWING,
    );
    draw();
    // A preview in a frame, such as MLflow's, may not change its address.
    if (window === top) history.pushState(null, "", `?${new URLSearchParams(new FormData(form))}#${section.id}`);
  });
  addEventListener("popstate", recall);
  addEventListener("pageshow", recall);
  recall();
}
