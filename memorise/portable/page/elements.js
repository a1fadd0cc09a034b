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

function clip(text, size, room) {
  if (textWidth(text, size) <= room) return text;
  const letters = [...text];
  return `${letters.slice(0, Math.max(1, Math.floor((letters.length * room) / textWidth(text, size)) - 1)).join("")}…`;
}

// The text in `most` lines at most; it ends in "…" where it had to be cut.
function wrap(text, size, room, most) {
  const lines = [];
  for (const word of text.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length === most || (lines.length && textWidth(longer, size) <= room))
      lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines.map((words) => clip(words, size, room));
}

// An entity as a dot, with `label` below it.
function entityMark(entity, { x, y }, radius, label, size, classes = "entity") {
  return svg(
    "a",
    { href: entity.href, class: classes, "data-type": entity.type },
    svg("title", {}, `${entity.name} (${typeName(entity.type)})`),
    svg("circle", { cx: x, cy: y, r: radius }),
    label && svg("text", { x, y: y + radius + size + 1, "font-size": size }, label),
  );
}

const line = (from, to, attributes) =>
  svg("line", { x1: from.x, y1: from.y, x2: to.x, y2: to.y, ...attributes });
