// Draws the mermaid diagrams. mermaid is large, so only a page that has a diagram fetches
// it, and only once the text is up. The colours are in diagrams.css.

/** @returns {Promise<unknown>} */
function loadMermaid() {
  return new Promise((resolve, reject) => {
    const script = document.createElement("script");
    script.src = `${path_to_root}theme/vendor/mermaid.min.js`;
    script.onload = resolve;
    script.onerror = () => reject(new Error(`could not load ${script.src}`));
    document.head.append(script);
  });
}

async function prepareMermaid() {
  // Labels are measured as they are drawn, so their font must be here first.
  await Promise.all([loadMermaid(), document.fonts.load('14px "Open Sans"')]);
  const fontFamily = '"Open Sans", sans-serif';
  const spacing = { nodeSpacing: 24, rankSpacing: 32 };
  mermaid.initialize({
    startOnLoad: false,
    suppressErrorRendering: true,
    theme: "base",
    fontFamily,
    fontSize: 14,
    themeVariables: { fontFamily, fontSize: "14px" },
    state: spacing,
    flowchart: { ...spacing, padding: 8 },
    sequence: { mirrorActors: false, width: 80, height: 36, actorMargin: 24, diagramMarginX: 8 },
  });
}

/**
 * @param {Element} box holds the diagram's source, and then the picture
 * @param {string} id
 */
async function drawDiagram(box, id) {
  box.innerHTML = (await mermaid.render(id, box.textContent ?? "")).svg;
  const svg = /** @type {SVGSVGElement} */ (box.firstElementChild);
  svg.style.setProperty("--natural-width", `${svg.viewBox.baseVal.width}px`);
  svg.style.setProperty("--natural-height", `${svg.viewBox.baseVal.height}px`);
  svg.role = "img";
  svg.ariaRoleDescription = "diagram";
  svg.ariaLabel = box.parentElement?.querySelector(":scope > figcaption")?.textContent ?? null;
  box.dispatchEvent(new Event("drawn"));
}

async function drawDiagrams() {
  /** @type {Promise<void> | undefined} */
  let ready;
  for (const [index, box] of document.querySelectorAll(".mermaid").entries()) {
    try {
      await (ready ??= prepareMermaid());
      await drawDiagram(box, `diagram-${index}`);
    } catch (error) {
      // The source stays on the page in place of the picture.
      console.error(error);
    }
    box.setAttribute("data-processed", "true");
    // Let the reader scroll between one diagram and the next.
    await new Promise((resolve) => setTimeout(resolve));
  }
  document.dispatchEvent(new Event("diagrams-drawn"));
}

drawDiagrams();
