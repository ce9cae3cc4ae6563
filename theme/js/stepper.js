// Plays back a machine's recorded run. Everything shown comes from the recording, which
// crates/recorder makes by running the example. Its types are in globals.d.ts.

/**
 * @param {ParentNode} parent
 * @param {string} selector
 * @returns {HTMLElement}
 */
function part(parent, selector) {
  const found = parent.querySelector(selector);
  if (!(found instanceof HTMLElement)) throw new Error(`a stepper has no ${selector}`);
  return found;
}

/**
 * Gives each line of a listing an element of its own.
 * @param {HTMLElement} code
 */
function splitIntoLines(code) {
  /** @type {unknown} carries an open string or comment over to the next line */
  let open;
  const lines = (code.textContent ?? "").split(/(?<=\n)/).map((text) => {
    const line = document.createElement("span");
    const highlighted = hljs.highlight("rust", text, true, open);
    line.className = "line";
    line.innerHTML = highlighted.value; // highlight.js escapes the text.
    open = highlighted.top;
    return line;
  });
  code.replaceChildren(...lines);
}

/**
 * @param {HTMLElement} code
 * @param {number | null} number
 */
function showLine(code, number) {
  code.querySelector("[aria-current]")?.removeAttribute("aria-current");
  if (number === null) return;
  const line = part(code, `.line:nth-child(${number})`);
  line.ariaCurrent = "step";

  // Scroll only when needed, so that the eye can follow the mark from line to line.
  const top = line.offsetTop - code.scrollTop;
  if (top < line.offsetHeight || top > code.clientHeight - 2 * line.offsetHeight) {
    const linesAbove = Math.floor(code.clientHeight / line.offsetHeight / 2);
    code.scrollTop = line.offsetTop - linesAbove * line.offsetHeight;
  }
  // In a narrow pane, skip some of the indentation. A character is about 0.6 em wide.
  const text = line.textContent ?? "";
  const character = 0.6 * parseFloat(getComputedStyle(line).fontSize);
  const overhang = (text.length + 5) * character - code.clientWidth;
  const indentation = text.search(/\S/);
  // A shallow line is not worth cutting the start off its neighbours.
  code.scrollLeft = indentation > 8 ? Math.min(overhang, indentation * character) : 0;
}

/**
 * @param {HTMLElement} diagram
 * @param {string | null} state
 */
function showState(diagram, state) {
  for (const node of diagram.querySelectorAll(".node")) {
    // mermaid gives the state S1 an id such as "state-S1-4".
    node.classList.toggle("lit", node.id.replace(/-\d+$/, "") === `state-${state}`);
  }
}

/**
 * @param {HTMLElement} list
 * @param {Step} step
 * @param {Step | undefined} before
 */
function showFields(list, step, before) {
  const rows = step.fields.map(({ name, value }) => {
    const term = document.createElement("dt");
    const detail = document.createElement("dd");
    term.textContent = name;
    detail.textContent = value ?? "(not Debug)";
    const same = before?.fields.some((old) => old.name === name && old.value === value);
    detail.classList.toggle("changed", same === false);
    detail.classList.toggle("opaque", value === null);
    const row = document.createElement("div");
    row.append(term, detail);
    return row;
  });
  list.replaceChildren(...rows);
}

/**
 * @param {HTMLElement} pane
 * @param {Step[]} path
 */
function showOutput(pane, path) {
  const printed = path.map((step) => step.printed);
  part(pane, "ins").textContent = printed.pop() ?? "";
  part(pane, "span").textContent = printed.join("");
  pane.scrollTop = pane.scrollHeight;
}

/** @param {HTMLElement} stepper */
function startStepper(stepper) {
  const json = part(stepper, "[data-recording]").dataset.recording ?? "";
  const { steps, clean_up: cleanUpName } = /** @type {Recording} */ (JSON.parse(json));
  const template = /** @type {HTMLTemplateElement} */ (part(document, "#stepper-parts"));
  const parts = /** @type {DocumentFragment} */ (template.content.cloneNode(true));
  const code = part(stepper, ".listing.rust pre > code");
  const diagram = part(stepper, ".mermaid");
  const bar = part(parts, ".stepper-bar");
  diagram.after(parts);
  stepper.prepend(bar);
  stepper.classList.add("live");
  splitIntoLines(code);

  /** The steps taken so far. The last is on show. */
  let path = steps.slice(0, 1);
  const current = () => path[path.length - 1];
  const cleanedUp = () => !steps.includes(current());
  /** @param {Step | undefined} step */
  const then = (step) => step && [...path, step];

  /**
   * The path that each button leads to, if it leads anywhere.
   * @type {Record<string, () => Step[] | undefined>}
   */
  const moves = {
    reset: () => (path.length > 1 ? path.slice(0, 1) : undefined),
    back: () => (path.length > 1 ? path.slice(0, -1) : undefined),
    next: () => (cleanedUp() ? undefined : then(steps[path.length])),
    "clean-up": () => then(current().clean_up),
  };
  /** @param {string} action */
  const button = (action) => part(bar, `[data-action="${action}"]`);

  function show() {
    const step = current();
    // Creation is step 0, so that step n is pull n.
    part(bar, ".stepper-count").textContent = cleanedUp()
      ? `After step ${path.length - 2}`
      : `Step ${path.length - 1} of ${steps.length - 1}`;
    part(bar, ".stepper-event").textContent = step.event;
    showLine(code, step.line);
    showState(diagram, step.state);
    showFields(part(stepper, "dl"), step, path.at(-2));
    showOutput(part(stepper, ".stepper-output pre"), path);
    // Not `disabled`, which would take the focus away from a keyboard user.
    for (const action in moves) button(action).ariaDisabled = String(!moves[action]());
  }

  /** @param {string} action */
  function move(action) {
    path = moves[action]() ?? path;
    show();
  }

  for (const action in moves) button(action).addEventListener("click", () => move(action));
  button("clean-up").textContent = cleanUpName;
  button("clean-up").hidden = cleanUpName === null;
  bar.addEventListener("keydown", (event) => {
    const action = { ArrowRight: "next", ArrowLeft: "back", Home: "reset" }[event.key];
    if (!action || event.altKey || event.metaKey) return;
    // mdBook would turn the page.
    event.stopPropagation();
    event.preventDefault();
    move(action);
  });
  diagram.addEventListener("drawn", show);
  show();
}

for (const stepper of document.querySelectorAll(".stepper")) {
  startStepper(/** @type {HTMLElement} */ (stepper));
}
