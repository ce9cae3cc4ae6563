// Adjusts what mdBook's own script does to a page.

/** The copy button copies hidden lines too, so that what is pasted compiles. */
function copyWholeFiles() {
  window.playground_text = (listing) => listing.querySelector("code")?.textContent ?? "";
  for (const button of document.querySelectorAll(".listing:is(.rust, .csharp) .clip-button")) {
    button.setAttribute("title", "Copy the whole file");
    button.setAttribute("aria-label", "Copy the whole file");
  }
}

/** mdBook opens the contents with a checkbox. A button can be reached by keyboard. */
function connectContentsButton() {
  const button = document.getElementById("mdbook-sidebar-toggle");
  const checkbox = document.getElementById("mdbook-sidebar-toggle-anchor");
  const open = document.documentElement.classList.contains("sidebar-visible");
  button?.setAttribute("aria-expanded", String(open));
  button?.addEventListener("click", () => checkbox?.click());
}

/** Whatever overflows can take the focus, and then the arrow keys scroll it and turn no page. */
function scrollByKeyboard() {
  const observer = new ResizeObserver((entries) => {
    for (const { target } of entries) {
      const overflows =
        target.scrollWidth > target.clientWidth || target.scrollHeight > target.clientHeight;
      // A stepper's panes fill up without changing size.
      if (overflows || target.matches(".stepper-pane")) target.setAttribute("tabindex", "0");
      else target.removeAttribute("tabindex");
    }
  });
  const boxes = "main pre > code, .mermaid, .table-wrapper, .stepper-pane";
  for (const box of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(boxes))) {
    observer.observe(box);
    box.addEventListener("keydown", (event) => {
      if (event.key.startsWith("Arrow")) event.stopPropagation();
    });
  }
}

/** Chapter titles reach the links at the foot of the page as Markdown. */
function tidyNeighbourTitles() {
  for (const { lastChild: title } of document.querySelectorAll(".neighbours a")) {
    if (title instanceof Text) title.data = title.data.replaceAll("`", "");
  }
}

copyWholeFiles();
connectContentsButton();
scrollByKeyboard();
tidyNeighbourTitles();
