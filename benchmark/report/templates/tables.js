// A click on a heading sorts the table's first group. Cells without a number go last.
for (const button of document.querySelectorAll("th button")) {
  button.addEventListener("click", () => {
    const heading = button.parentElement;
    const body = heading.closest("table").tBodies[0];
    const numeric = heading.classList.contains("number");
    const before = heading.getAttribute("aria-sort");
    const descending = before ? before === "ascending" : numeric;
    for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", descending ? "descending" : "ascending");

    const sign = descending ? -1 : 1;
    const compare = (a, b) => {
      if (!numeric) return sign * a.textContent.localeCompare(b.textContent);
      const [x, y] = [a, b].map((cell) => parseFloat(cell.dataset.value));
      return isNaN(x) - isNaN(y) || sign * (x - y) || 0;
    };
    const column = heading.cellIndex;
    body.append(...[...body.rows].sort((a, b) => compare(a.cells[column], b.cells[column])));
  });
}

// Only a table or figure that is wider than the page says so, and is a stop for the Tab key.
for (const frame of document.querySelectorAll(".scroll")) {
  const observer = new ResizeObserver(() => {
    const fits = frame.scrollWidth <= frame.clientWidth + 1;
    frame.previousElementSibling.hidden = fits;
    frame.tabIndex = fits ? -1 : 0;
    // A heading that takes the focus must not lie under the names, which stay in view.
    frame.style.scrollPaddingLeft = `${frame.querySelector(".name")?.offsetWidth ?? 0}px`;
  });
  // A browser leaves a heading where it is if any part of it shows.
  frame.querySelector("thead")?.addEventListener("focusin", ({ target }) => {
    target.closest("th").scrollIntoView({ block: "nearest", inline: "nearest" });
  });
  observer.observe(frame);
  observer.observe(frame.firstElementChild);
}
