// Gives the texts on the page that have too little contrast. The formulas and the limit are those of WCAG 2.
const leastContrast = 4.5;
const transparent = "rgba(0, 0, 0, 0)";

/** @param {number} channel @returns {number} */
const linear = channel => {
  const share = channel / 255;
  return share <= 0.04045 ? share / 12.92 : ((share + 0.055) / 1.055) ** 2.4;
};

/** Returns from 0 for black to 1 for white. @param {string} colour as "rgb(r, g, b)" @returns {number} */
const luminance = colour => {
  const [red, green, blue] = colour.match(/[\d.]+/g).map(linear);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
};

/** @param {Element} node @returns {number} */
const luminanceBehind = node => {
  const colour = getComputedStyle(node).backgroundColor;
  return colour === transparent ? luminanceBehind(node.parentElement) : luminance(colour);
};

/** @param {Element} node @returns {number} */
const contrast = node => {
  const text = luminance(getComputedStyle(node).color);
  const background = luminanceBehind(node);
  return (Math.max(text, background) + 0.05) / (Math.min(text, background) + 0.05);
};

/** @param {Element} node @returns {boolean} */
const hasOwnText = node => [...node.childNodes].some(child => child.nodeType === Node.TEXT_NODE && child.data.trim());

all("body *").filter(node => hasOwnText(node) && contrast(node) < leastContrast).map(node => node.textContent);
