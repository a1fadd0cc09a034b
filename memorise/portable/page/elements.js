// Building the page. Text only ever becomes a text node, so nothing in a document can become markup.

const byId = (id) => document.getElementById(id);
const html = (tag, ...rest) => fill(document.createElement(tag), ...rest);
const svg = (tag, ...rest) => fill(document.createElementNS(byId("chart").namespaceURI, tag), ...rest);

function fill(element, { hue, ...attributes } = {}, ...children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  if (hue !== undefined) element.style.setProperty("--hue", hue);
  element.append(...children.flat(Infinity).filter(Boolean));
  return element;
}

function count(number, one, many = `${one}s`) {
  return `${number.toLocaleString("en")} ${number === 1 ? one : many}`;
}

const typeName = (type) => (type === "other" ? "name" : type);

const ruler = document.createElement("canvas").getContext("2d");
ruler.font = `600 100px ${getComputedStyle(document.body).fontFamily}`;
const widths = new Map();

function textWidth(text, size) {
  if (!widths.has(text)) widths.set(text, ruler.measureText(text).width / 100);
  return widths.get(text) * size;
}

const graphemes = new Intl.Segmenter();
// What may break between any two letters: a script without spaces, or a name that is longer than words are.
const BREAKABLE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|.{22}/u;

// The text in lines no wider than `room`, except where a single word is.
function wrap(text, size, room) {
  const lines = [];
  const fits = (words) => textWidth(words, size) <= room;
  for (const word of text.split(" ")) {
    const isWhole = fits(word) || !BREAKABLE.test(word);
    const pieces = isWhole ? [word] : Array.from(graphemes.segment(word), (it) => it.segment);
    pieces.forEach((piece, number) => {
      const longer = lines.at(-1) + (number ? "" : " ") + piece;
      if (lines.length && (isWhole || number) && fits(longer)) lines[lines.length - 1] = longer;
      else lines.push(piece);
    });
  }
  return lines;
}

// An entity's name in three lines at most.
function nameLines(entity, size, room) {
  const lines = wrap(entity.name, size, room);
  return lines.length > 3 ? [lines[0], lines[1], `${lines[2]}…`] : lines;
}

// An entity as a dot, with the lines of its name below it.
function entityMark(entity, { x, y }, radius, lines, size, classes = "entity") {
  return svg(
    "a",
    { href: entity.href, class: classes, "data-type": entity.type },
    svg("title", {}, `${entity.name} (${typeName(entity.type)})`),
    svg("circle", { cx: x, cy: y, r: radius }),
    textLines(lines, x, y + radius + 2, size),
  );
}

const line = (from, to, attributes) =>
  svg("line", { x1: from.x, y1: from.y, x2: to.x, y2: to.y, ...attributes });
