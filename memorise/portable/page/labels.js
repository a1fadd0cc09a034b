// Themes' names on the map. None is set smaller than can be read or cut short inside a word: a name with no
// room loses its last words, or waits for a closer view.

const LABEL_SIZES = [17, 15, 13, 12, 11]; // in pixels
const LEADING = 1.15;

function textBox(lines, size, x, y) {
  const width = Math.max(...lines.map((words) => textWidth(words, size)));
  return { x, y, width, height: lines.length * LEADING * size };
}

const overlap = (a, b) =>
  Math.abs(a.x - b.x) < (a.width + b.width) / 2 + 2 && Math.abs(a.y - b.y) < (a.height + b.height) / 2;

function textLines(lines, x, top, size) {
  const baseline = (row) => top + (row * LEADING + 0.9) * size;
  return lines.map((words, row) => svg("text", { x, y: baseline(row), "font-size": size }, words));
}

// The name, and then ever shorter beginnings of it.
function shortenings(name) {
  const words = name.split(" ");
  const beginning = (length) => `${words.slice(0, length).join(" ").replace(/[,;:]$/, "")}…`;
  return words.map((_, dropped) => (dropped ? beginning(words.length - dropped) : name));
}

// A closed theme's name, as large as fits its disc. `taken` has the boxes of the names drawn so far.
function themeLabel(theme, { x, y, r }, taken) {
  if (r < 12) return [];
  const setIn = (name, size, room) => {
    const lines = wrap(name, size, room);
    return { lines, size, box: textBox(lines, size, x, y) };
  };
  const isFree = ({ box }) => !taken.some((other) => overlap(box, other));
  const isInside = ({ box, size }) => size < r / 3.6 && Math.hypot(box.width, box.height + 16) < 2 * r;
  // On a small disc, a name may reach over the rim.
  const isNear = ({ box }) => box.height <= 2 * r + 4 && box.width <= 2 * r + 44;
  const inside = LABEL_SIZES.map((size) => setIn(theme.name, size, 1.6 * r)).filter(isInside);
  const tight = shortenings(theme.name).flatMap((name) =>
    [1.8 * r, 2 * r + 12].map((room) => setIn(name, LABEL_SIZES.at(-1), room)),
  );
  const label = [...inside, ...tight.filter(isNear)].find(isFree);
  if (!label) return [];
  const { lines, size, box } = label;
  taken.push(box);
  const sized = r > 52 && inside.includes(label) && theme.documents.length > 0;
  const top = y - box.height / 2 - 8 * sized;
  const below = { x, y: top + box.height + 13, class: "size", "font-size": 11 };
  return [
    textLines(lines, x, top, size),
    sized && svg("text", below, count(theme.documents.length, "document")),
  ];
}

// An open theme's name, at the top of its disc.
function themeHeading(theme, { x, y, r }) {
  const size = Math.min(20, 9 + r / 36);
  const lines = wrap(theme.name, size, 1.2 * r);
  const top = y - 0.8 * r;
  return { text: textLines(lines, x, top, size), bottom: top + lines.length * LEADING * size };
}
