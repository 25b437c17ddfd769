
// What a scenario opens to. The types are those of html_details.go.

/**
 * @typedef {{name: string, isCommand?: boolean, status?: string, parts?: {title?: string, text: string}[]}} Attached
 * @typedef {{name: string, status: string, ms: number, argument?: string, message?: string, stackTrace?: string,
 *   attached?: Attached[]}} Step
 * @typedef {{leg?: string, notes?: string[], times?: number[], steps?: Step[]}} Run
 * @typedef {{rerun: string, reason?: string, on: Run[]}} Details
 */

/** @param {Row} row @returns {Promise<Details>} */
async function unpackDetails(row) {
  const chunk = document.querySelectorAll(".chunk")[Math.floor(row.position / index.rowsPerChunk)];
  const packed = Uint8Array.from(atob(JSON.parse(chunk.textContent)), character => character.charCodeAt(0));
  const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return (await new Response(unpacked).json())[row.position % index.rowsPerChunk];
}

/** @param {Row} row @returns {Promise<HTMLElement>} */
async function detailsOf(row) {
  const details = await unpackDetails(row);
  // The systems mostly say the same, so only one is open: that on which the scenario does worst, or else has failed most.
  const failuresOn = column => row.on[column].nights?.match(/f/g)?.length ?? 0;
  const isWorst = column => Number(row.groups.includes(row.on[column].tone));
  const [open] = [...details.on.keys()].filter(column => details.on[column].steps)
    .sort((a, b) => isWorst(b) - isWorst(a) || failuresOn(b) - failuresOn(a));
  return element("div", { class: "details" },
    rerunLine(row, details.rerun),
    details.reason && element("p", {}, `Left out: ${details.reason}`),
    ...details.on.map((run, column) => runOn(row, column, run, column === open)));
}

/** @param {Row} row @param {string} line @returns {HTMLElement} */
function rerunLine(row, line) {
  const code = element("code", {}, line);
  const copy = element("button", { type: "button" }, "Copy");
  copy.addEventListener("click", async () => {
    getSelection().selectAllChildren(code); // Where the browser keeps the clipboard to itself, Ctrl-C then does it.
    await navigator.clipboard?.writeText(line).then(() => { copy.textContent = "Copied"; }, () => {});
  });
  return element("p", { class: "rerun" }, element("small", {}, "Run it again"), code, copy,
    element("a", { href: `#scenario=${row.anchor}` }, "Link to this scenario"));
}

/** @param {Row} row @param {number} column @param {Run} run @param {boolean} isOpen @returns {HTMLElement} */
function runOn(row, column, run, isOpen) {
  const state = row.on[column];
  const facts = [run.leg, run.steps && showTime(state.ms ?? 0)].filter(Boolean).join(", ");
  const heading = [element("b", {}, index.systems[column]), " ", stateLabel(state), " ", element("small", {}, facts)];
  if (!run.steps && !run.notes && !state.nights) {
    return element("p", { class: "run" }, ...heading);
  }
  const node = element("details", { class: "run" },
    element("summary", {}, ...heading),
    run.notes && element("p", {}, run.notes.join(" ")),
    run.steps && stepList(run.steps, state.tone),
    state.nights && nightChart(row, column, run.times));
  node.open = isOpen;
  return node;
}

/** Draws each night as a column whose height is its time. @param {Row} row @param {number} column @param {number[]} times */
function nightChart(row, column, times) {
  const letters = row.on[column].nights;
  const longest = Math.max(...times, 1);
  const nights = index.nights[column].map((night, i) => {
    const state = nightState(letters[i], row);
    const title = `${night.title}: ${state.text}${times[i] ? `, ${showTime(times[i])}` : ""}`;
    const attributes = { class: state.tone, title, "aria-label": title };
    const drawing = [letters[i] === "f" && "✕", element("span", { class: "column", style: `height: ${3 * times[i] / longest}rem` })];
    if (night.url) {
      return element("a", { ...attributes, href: night.url, rel: "noreferrer" }, ...drawing);
    }
    return element("span", { ...attributes, role: "img" }, ...drawing);
  });
  return element("div", {}, element("div", { class: "chart" }, ...nights),
    element("small", {}, `${describeNights(letters)}. The height is the time, up to ${showTime(longest)}.`));
}

/** @param {Step[]} steps @param {string} toneOfTheRun @returns {HTMLElement} */
function stepList(steps, toneOfTheRun) {
  // Only the command that was last when the scenario failed, or ended, is open.
  const failed = steps.findIndex(step => step.message);
  const commandsOf = some => some.flatMap(step => step.attached ?? []).filter(attached => attached.isCommand);
  const last = commandsOf(steps.slice(0, failed + 1)).at(-1) ?? commandsOf(steps).at(-1);
  const longest = Math.max(...steps.map(step => step.ms));
  return element("ol", { class: "steps" }, ...steps.map(step => {
    const tone = step.message ? toneOfTheRun : { passed: "good" }[step.status] ?? "idle";
    return element("li", { class: `step ${tone}` },
      element("div", { class: "head" },
        element("span", {}, element("bdi", {}, step.name), " ", step.status !== "passed" && stateLabel({ text: step.status, tone })),
        step.status !== "skipped" && timeBar(step.ms, longest)),
      step.argument && textBlock("argument", step.argument),
      step.message && textBlock("message", ...colourDiff(step.message)),
      ...(step.attached ?? []).map(attached => attachment(attached, attached === last)),
      step.stackTrace && element("details", {}, element("summary", {}, element("small", {}, "Stack trace")),
        textBlock("trace", step.stackTrace)));
  }));
}

/** @param {string} kind @param {...(Node|string)} content @returns {HTMLElement} */
function textBlock(kind, ...content) {
  return element("pre", { class: kind }, ...content);
}

/** Marks the lines of a unified diff, if the message has one. @param {string} message @returns {(Node|string)[]} */
function colourDiff(message) {
  const start = message.search(/^--- .*\n\+\+\+ /m);
  if (start < 0) {
    return [message];
  }
  const lines = message.slice(start).split(/(?<=\n)/).map(line => {
    const kind = { "-": "removed", "+": "added" }[line[0]];
    return kind ? element("span", { class: kind }, line) : line;
  });
  return [message.slice(0, start), ...lines];
}

/** @param {Attached} attached @param {boolean} isOpen @returns {HTMLElement} */
function attachment(attached, isOpen) {
  const name = attached.isCommand ? element("code", {}, `$ ${attached.name}`) : element("bdi", {}, attached.name || "Log");
  const heading = [name, " ", element("small", {}, attached.status)];
  if (!attached.parts) {
    return element("div", { class: "attached" }, ...heading);
  }
  const node = element("details", { class: "attached" }, element("summary", {}, ...heading),
    ...attached.parts.flatMap(part => [
      part.title && element("small", {}, part.title === "screen" ? "final screen" : part.title),
      textBlock(part.title === "screen" ? "screen" : "output", part.text),
    ]));
  node.open = isOpen;
  return node;
}

/** Shows the end of each output that has come into view, and lets the keyboard reach what scrolls. @param {Element} node */
function settleBlocks(node) {
  for (const block of node.querySelectorAll("pre")) {
    if (block.scrollHeight > block.clientHeight || block.scrollWidth > block.clientWidth) {
      block.tabIndex = 0;
    }
    if (block.className === "output") {
      block.scrollTop = block.scrollHeight;
    }
  }
}
