// Turns each pair of twin listings, C# and Rust, into tabs.

/**
 * @param {Element} twins
 * @param {number} number tells this pair's ids from those of the others
 */
function makeTabs(twins, number) {
  const list = document.createElement("div");
  list.role = "tablist";
  list.ariaLabel = "Language";

  const pairs = [...twins.querySelectorAll(":scope > .listing")].map((listing, index) => {
    const tab = document.createElement("button");
    tab.role = "tab";
    tab.id = `twins-${number}-tab-${index}`;
    tab.className = listing.matches(".csharp") ? "csharp" : "rust";
    tab.textContent = listing.querySelector(".kind")?.textContent ?? "";
    tab.addEventListener("click", () => select(index));
    list.append(tab);

    const panel = document.createElement("div");
    panel.role = "tabpanel";
    panel.id = `twins-${number}-panel-${index}`;
    panel.setAttribute("aria-labelledby", tab.id);
    tab.setAttribute("aria-controls", panel.id);
    listing.replaceWith(panel);
    panel.append(listing);
    return { tab, panel };
  });

  /** @param {number} chosen */
  function select(chosen) {
    pairs.forEach(({ tab, panel }, index) => {
      tab.ariaSelected = String(index === chosen);
      tab.tabIndex = index === chosen ? 0 : -1;
      panel.classList.toggle("behind", index !== chosen);
    });
  }

  list.addEventListener("keydown", (event) => {
    if (event.altKey || (event.key !== "ArrowLeft" && event.key !== "ArrowRight")) return;
    // mdBook would turn the page.
    event.stopPropagation();
    const other = pairs.find(({ tab }) => tab !== event.target)?.tab;
    other?.click();
    other?.focus();
  });

  twins.prepend(list);
  select(0);
}

document.querySelectorAll(".twins").forEach(makeTabs);
