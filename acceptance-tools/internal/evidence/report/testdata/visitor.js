// Uses the page as a person would, and leaves what it saw in the attribute data-seen. page_test.go reads it.
addEventListener("load", () => {
  // The formulas for luminance and contrast, and the least contrast for text, are those of WCAG 2.
  const leastContrast = 4.5;
  const transparent = "rgba(0, 0, 0, 0)";

  function linear(channel) {
    const share = channel / 255;
    return share <= 0.04045 ? share / 12.92 : ((share + 0.055) / 1.055) ** 2.4;
  }

  // Returns from 0 for black to 1 for white, given "rgb(r, g, b)".
  function luminance(colour) {
    const [red, green, blue] = colour.match(/[\d.]+/g).map(linear);
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
  }

  function luminanceBehind(node) {
    const colour = getComputedStyle(node).backgroundColor;
    return colour === transparent ? luminanceBehind(node.parentElement) : luminance(colour);
  }

  function contrast(node) {
    const text = luminance(getComputedStyle(node).color);
    const background = luminanceBehind(node);
    return (Math.max(text, background) + 0.05) / (Math.min(text, background) + 0.05);
  }

  const all = selector => [...document.querySelectorAll(selector)];
  const countShownItems = () => all(".item").filter(node => node.checkVisibility()).length;

  function typeFilter(text) {
    const field = document.querySelector("input[type=search]");
    field.value = text;
    field.dispatchEvent(new Event("input"));
  }

  const foreignElements = all("img, b, link, [src]");
  const loadedResources = performance.getEntriesByType("resource");
  const seen = {
    title: document.title,
    scheme: luminanceBehind(document.body) < 0.5 ? "dark" : "light",
    readable: all("h1, th, td, li, pre, .state").every(node => contrast(node) >= leastContrast),
    clean: foreignElements.length === 0 && loadedResources.length === 0,
    unfiltered: countShownItems(),
  };

  typeFilter("VOUCHERS a.feature");
  seen.byWords = countShownItems();

  typeFilter("");
  document.querySelector("input[type=checkbox]").click();
  seen.onlyRed = countShownItems();

  typeFilter("no such thing");
  seen.saysNothingMatches = countShownItems() === 0 && document.querySelector("[role=status]").checkVisibility();

  document.body.dataset.seen = JSON.stringify(seen);
});
