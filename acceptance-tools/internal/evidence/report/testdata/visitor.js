// Uses the page as a person would, and leaves what it saw in an attribute.
addEventListener("load", () => {
  const luminance = colour => colour.match(/[\d.]+/g).slice(0, 3).map(n => n / 255)
    .map(n => n <= 0.04045 ? n / 12.92 : ((n + 0.055) / 1.055) ** 2.4)
    .reduce((sum, n, i) => sum + n * [0.2126, 0.7152, 0.0722][i], 0);
  const behind = node => {
    const colour = getComputedStyle(node).backgroundColor;
    return colour === "rgba(0, 0, 0, 0)" ? behind(node.parentElement) : luminance(colour);
  };
  const contrast = node => {
    const [darker, lighter] = [luminance(getComputedStyle(node).color), behind(node)].sort((a, b) => a - b);
    return (lighter + 0.05) / (darker + 0.05);
  };
  const shown = () => [...document.querySelectorAll(".item")].filter(node => node.checkVisibility()).length;
  const type = text => {
    const field = document.querySelector("input[type=search]");
    field.value = text;
    field.dispatchEvent(new Event("input"));
    return shown();
  };
  const onlyRed = () => {
    type("");
    document.querySelector("input[type=checkbox]").click();
    return shown();
  };
  document.body.dataset.seen = JSON.stringify({
    title: document.title,
    foreign: document.querySelectorAll("img, b, link, [src]").length,
    loaded: performance.getEntriesByType("resource").length,
    scheme: behind(document.body) < 0.5 ? "dark" : "light",
    readable: [...document.querySelectorAll("h1, th, td, li, pre, .state")].every(node => contrast(node) >= 4.5),
    all: shown(),
    byWords: type("VOUCHERS a.feature"),
    red: onlyRed(),
    nothing: [type("no such thing"), document.querySelector("[role=status]").checkVisibility()],
  });
});
