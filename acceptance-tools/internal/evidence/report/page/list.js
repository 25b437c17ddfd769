
// The list of scenarios. All that the reader has chosen stands in the address, and the page follows that alone. So Back,
// a reload and a link all show what the controls say.

const rowsAtOnce = 100;
const [filter, order, list, more, count, groups] = ["filter", "order", "list", "more", "count", "groups"]
  .map(id => document.getElementById(id));
const timeOf = (/** @type {Row} */ row) => Math.max(...row.on.map(state => state.ms ?? 0));
const longestTime = index.rows.reduce((longest, row) => Math.max(longest, timeOf(row)), 0);
const searchTexts = index.rows.map(row => [row.name, row.example, row.file, ...row.promises ?? []].join("\n").toLowerCase());

/** The rows that the choice selects, in their order, and that choice without the open scenario. @type {Row[]} */
let selected = [];
let drawnChoice;

/** @returns {URLSearchParams} */
function readChoice() {
  return new URLSearchParams(location.hash.slice(1));
}

/** Returns the address with some of the choice changed. @param {Record<string, string>} changes @returns {string} */
function addressWith(changes) {
  const choice = readChoice();
  for (const [name, value] of Object.entries(changes)) {
    if (value) {
      choice.set(name, value);
    } else {
      choice.delete(name);
    }
  }
  return `#${choice}`;
}

/**
 * A number matches only a whole number, so "case 3" does not find "case 13". A line counts only in "file:line".
 * @param {string} word @returns {(row: Row) => boolean}
 */
function matcherFor(word) {
  if (/^\d+$/.test(word)) {
    const wholeNumber = new RegExp(`(?<!\\d)${word}(?!\\d)`);
    return row => wholeNumber.test(searchTexts[row.position]);
  }
  const isPlace = /:\d+$/.test(word);
  return row => searchTexts[row.position].includes(word) || isPlace && `${row.file}:${row.line}`.toLowerCase().endsWith(word);
}

/** @param {URLSearchParams} choice @returns {Row[]} */
function select(choice) {
  const group = choice.get("show");
  const matchers = (choice.get("filter") ?? "").toLowerCase().split(/\s+/).filter(Boolean).map(matcherFor);
  const rows = index.rows.filter(row => (!group || row.groups.includes(group)) && matchers.every(matches => matches(row)));
  const isIn = (row, name) => Number(row.groups.includes(name));
  switch (choice.get("order")) {
    case "file":
      return rows;
    case "time":
      return rows.sort((a, b) => timeOf(b) - timeOf(a));
    default:
      return rows.sort((a, b) => b.alarm - a.alarm || isIn(b, "new") - isIn(a, "new") || isIn(b, "flaky") - isIn(a, "flaky"));
  }
}

/** @param {Row} row @returns {HTMLElement} */
function rowElement(row) {
  const summary = element("summary", {},
    element("span", { class: "title" },
      element("bdi", { class: "name" }, titleOf(row)),
      ...(row.marks ?? []).flatMap(mark => [" ", stateLabel(mark)]),
      element("small", { class: "place" }, element("bdi", {}, [`${row.file}:${row.line}`, ...row.promises ?? []].join(" · ")))),
    systemStates(row),
    row.on.some(state => state.ms) ? timeBar(timeOf(row), longestTime) : element("span", { class: "time" }));
  const node = element("details", { class: "row", id: `scenario-${row.anchor}` }, summary);
  summary.addEventListener("click", () => {
    const isInAddress = readChoice().get("scenario") === row.anchor;
    if (!node.open || isInAddress) {
      history.replaceState(null, "", addressWith({ scenario: node.open ? "" : row.anchor }));
    }
  });
  node.addEventListener("toggle", async () => {
    node.append(await detailsOf(row));
    settleBlocks(node);
    if (document.activeElement === summary && node.getBoundingClientRect().bottom > innerHeight) {
      node.scrollIntoView({ block: node.offsetHeight > innerHeight ? "start" : "nearest" });
    }
  }, { once: true });
  return node;
}

/** Adds the next rows. @returns {Element|undefined} the first of them */
function drawMore() {
  const added = selected.slice(list.children.length, list.children.length + rowsAtOnce).map(rowElement);
  list.append(...added);
  const left = selected.length - list.children.length;
  more.hidden = left === 0;
  more.textContent = `Show ${Math.min(left, rowsAtOnce)} more, of ${left}`;
  return added[0];
}

/** Lists the selection. A linked scenario that is not among its first rows goes on top. @param {URLSearchParams} choice */
function drawList(choice, /** @type {Row|undefined} */ linked) {
  selected = select(choice);
  count.textContent = selected.length === 0 ? "Nothing matches." : `${selected.length} of ${index.rows.length}`;
  if (linked && !selected.slice(0, rowsAtOnce).includes(linked)) {
    selected = [linked, ...selected.filter(row => row !== linked)];
  }
  list.replaceChildren();
  drawMore();
}

function followAddress() {
  const choice = readChoice();
  const anchor = choice.get("scenario");
  const linked = index.rows.find(row => row.anchor === anchor);
  choice.delete("scenario");
  filter.value = choice.get("filter") ?? "";
  order.value = choice.get("order") ?? "";
  for (const button of groups.children) {
    button.setAttribute("aria-pressed", button.value === (choice.get("show") ?? ""));
  }
  if (drawnChoice !== String(choice) || linked && !document.getElementById(`scenario-${anchor}`)) {
    drawnChoice = String(choice);
    drawList(choice, linked);
  }
  if (linked) {
    const node = document.getElementById(`scenario-${anchor}`);
    node.open = true;
    node.firstChild.focus({ preventScroll: true });
    node.scrollIntoView();
  } else if (anchor) {
    count.textContent = "The linked scenario is not in this report.";
    count.scrollIntoView();
  }
}

/** @param {Record<string, string>} changes @param {"pushState"|"replaceState"} how */
function choose(changes, how) {
  history[how](null, "", addressWith({ ...changes, scenario: "" }));
  followAddress();
}

function drawGroups() {
  for (const group of [{ name: "", title: "All", tone: "idle" }, ...index.groups]) {
    const size = index.rows.filter(row => !group.name || row.groups.includes(group.name)).length;
    if (size > 0) {
      const button = element("button", { type: "button", class: group.tone, value: group.name }, `${group.title} ${size}`);
      button.addEventListener("click", () => choose({ show: group.name }, "pushState"));
      groups.append(button);
    }
  }
}

/** @param {HTMLDetailsElement} node */
function drawPromise(node) {
  const members = index.rows.filter(row => row.promises?.includes(node.dataset.promise)).sort((a, b) => b.alarm - a.alarm);
  const items = members.slice(0, rowsAtOnce).map(row => element("li", {},
    element("a", { class: "title", href: `#scenario=${row.anchor}` }, element("bdi", {}, titleOf(row))), systemStates(row)));
  const all = element("a", { href: `#${new URLSearchParams({ filter: node.dataset.promise })}` }, `Find all ${members.length}`);
  node.append(element("ul", { class: "members" }, ...items, members.length > items.length && element("li", {}, all)));
}

filter.addEventListener("input", () => choose({ filter: filter.value }, "replaceState"));
order.addEventListener("change", () => choose({ order: order.value }, "pushState"));
more.addEventListener("click", () => drawMore().firstChild.focus());
addEventListener("hashchange", followAddress);
document.addEventListener("toggle", ({ target }) => {
  if (target.dataset.promise !== undefined && target.children.length === 1) {
    drawPromise(target);
  } else if (target.open) {
    settleBlocks(target);
  }
}, { capture: true });
document.addEventListener("click", event => {
  const link = event.target.closest("a[href^='#']");
  if (link && !event.ctrlKey && !event.metaKey && !event.shiftKey) {
    event.preventDefault();
    history.pushState(null, "", link.hash);
    list.parentElement.scrollIntoView();
    followAddress();
  }
});
document.addEventListener("keydown", event => {
  if (event.key === "/" && event.target !== filter && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    filter.focus();
  }
});
drawGroups();
followAddress();
