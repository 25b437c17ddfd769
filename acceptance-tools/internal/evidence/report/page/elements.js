// The small pieces of the page. Users' text enters the page only as text nodes and attribute values, through element().

/**
 * @typedef {{text: string, tone: string}} State
 * @typedef {State & {ms?: number, nights?: string}} SystemState
 * @typedef {{anchor: string, name: string, example?: string, file: string, line: number, promises?: string[],
 *   marks?: State[], groups: string[], alarm: number, on: SystemState[], position: number}} Row
 * @typedef {{title: string, url?: string}} Night
 */

/** @type {{systems: string[], nights: Night[][], groups: {name: string, title: string, tone: string}[], rows: Row[], rowsPerChunk: number}} */
const index = JSON.parse(document.getElementById("index").textContent);
index.rows.forEach((row, position) => { row.position = position; });

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {...(Node|string|false|undefined)} children Those that are no node and no text are left out.
 * @returns {HTMLElement}
 */
function element(tag, attributes, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    node.setAttribute(name, value);
  }
  node.append(...children.filter(Boolean).map(child => typeof child === "string" ? printable(child) : child));
  return node;
}

/** Shows each control character, which a browser would hide. @param {string} text @returns {string} */
function printable(text) {
  return text.replaceAll("\r\n", "\n").replace(/[^\P{Cc}\n\t]/gu, "\uFFFD");
}

/** @param {State} state @returns {HTMLElement} */
function stateLabel(state) {
  return element("span", { class: `state ${state.tone}` }, state.text);
}

/** @param {number} ms @returns {string} */
function showTime(ms) {
  if (ms < 1000) {
    return `${ms} ms`;
  }
  const seconds = Math.round(ms / 1000);
  return seconds < 120 ? `${(ms / 1000).toFixed(1)} s` : `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

/** @param {number} ms @param {number} longest @returns {HTMLElement} */
function timeBar(ms, longest) {
  const filled = element("span", { style: `width: ${100 * ms / Math.max(longest, 1)}%` });
  return element("span", { class: "time" }, showTime(ms), element("span", { class: "bar" }, filled));
}

/** @param {Row} row @returns {string} */
function titleOf(row) {
  return row.example ? `${row.name} [${row.example}]` : row.name || "(no name)";
}

/** Returns what a letter of a history stands for. @param {string} letter @param {Row} row @returns {State} */
function nightState(letter, row) {
  const isDraft = row.groups.includes("draft");
  return {
    p: { text: "passed", tone: "good" },
    f: { text: "failed", tone: isDraft ? "draft" : "bad" },
    i: { text: "incomplete", tone: "unknown" },
    n: { text: "not run", tone: "unknown" },
  }[letter] ?? { text: "not planned", tone: "idle" };
}

/** @param {string} letters @returns {string} */
function describeNights(letters) {
  const failures = [...letters].filter(letter => letter === "f").length;
  return `Failed on ${failures} of the last ${letters.length === 1 ? "night" : `${letters.length} nights`}`;
}

/** @param {string} letters @param {Row} row @returns {HTMLElement} */
function nightStrip(letters, row) {
  const shown = letters.slice(-14);
  const nights = [...shown].map(letter => element("span", { class: nightState(letter, row).tone }));
  return element("span", { class: "strip", role: "img", "aria-label": describeNights(shown) }, ...nights);
}

/** Returns the scenario's state on each system. @param {Row} row @returns {HTMLElement} */
function systemStates(row) {
  return element("span", { class: "systems" }, ...row.on.map((state, column) =>
    element("span", { class: "system" },
      element("small", {}, index.systems[column]), " ", stateLabel(state), state.nights && nightStrip(state.nights, row))));
}
