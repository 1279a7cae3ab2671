{
  const contrasts = JSON.parse(document.getElementById("contrasts").textContent);
  const form = document.getElementById("pair");
  const { first, second } = form.elements;
  for (const run of Object.keys(contrasts)) {
    first.add(new Option(run, run));
    second.add(new Option(run, run));
  }

  const draw = () => {
    const sentences = contrasts[first.value][second.value] ?? ["Choose two different runs."];
    const items = sentences.map((textContent) => Object.assign(document.createElement("li"), { textContent }));
    document.getElementById("contrast").replaceChildren(...items);
  };
  // The address holds the choice, so that a link and Back both bring it back.
  const recall = () => {
    const chosen = new URLSearchParams(location.search);
    [first, second].forEach((select, place) => {
      select.value = chosen.get(select.name);
      if (select.selectedIndex < 0) select.selectedIndex = place;
    });
    draw();
  };
  form.addEventListener("change", () => {
    const section = [...document.querySelectorAll("h2")].findLast(
      (heading) => heading.compareDocumentPosition(form) & Node.DOCUMENT_POSITION_FOLLOWING,
    );
    history.pushState(null, "", `?${new URLSearchParams(new FormData(form))}#${section.id}`);
    draw();
  });
  addEventListener("popstate", recall);
  addEventListener("pageshow", recall);
  recall();
}
