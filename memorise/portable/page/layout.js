// Where things lie on the map. There is no randomness, so a memory always looks the same.

const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const GAP = 10; // between themes, whose radii run up to 100
const SHOWN_MEMBERS = 60;

// Gives each theme x, y and r. The largest comes first, and each other takes the free place that is
// nearest to the themes it shares most with. `aspect` is the width of the screen over its height.
function placeThemes(themes, aspect, smallest) {
  const weight = (theme) => theme.documents.length + Math.min(theme.members.length, SHOWN_MEMBERS) / 10;
  const largest = Math.max(1, ...themes.map(weight));
  const placed = [];
  for (const theme of [...themes].sort((a, b) => weight(b) - weight(a))) {
    const r = smallest + (100 - smallest) * Math.sqrt(weight(theme) / largest);
    const wish = centreOf(theme.bridges.filter((bridge) => placed.includes(bridge.theme)).slice(0, 3));
    const cost = ({ x, y }) => Math.hypot(x - wish.x, y - wish.y) + 3 * Math.hypot(x / aspect, y);
    const isFree = ({ x, y }) =>
      placed.every((it) => (x - it.x) ** 2 + (y - it.y) ** 2 >= (r + it.r + GAP - 1) ** 2);
    const places = placed.flatMap((other) => ring(other, other.r + r + GAP)).map((at) => [cost(at), at]);
    const best = places.sort((a, b) => a[0] - b[0]).find(([, at]) => isFree(at));
    placed.push(Object.assign(theme, best?.[1] ?? { x: 0, y: 0 }, { r }));
  }
}

function centreOf(bridges) {
  const total = bridges.reduce((sum, { weight }) => sum + weight, 0);
  const mean = (axis) => bridges.reduce((sum, { theme, weight }) => sum + (theme[axis] * weight) / total, 0);
  return { x: mean("x"), y: mean("y") };
}

function ring({ x, y }, radius, steps = 36) {
  const angles = Array.from({ length: steps }, (_, step) => (2 * Math.PI * step) / steps);
  return angles.map((angle) => ({ x: x + radius * Math.cos(angle), y: y + radius * Math.sin(angle) }));
}

// The theme's main entities in a disc of radius 1: evenly spread, the weightiest in the middle, and each
// near those that it occurs with.
function placeMembers(theme) {
  const members = theme.members.slice(0, SHOWN_MEMBERS);
  const free = members.map((_, number) => {
    const radius = members.length > 1 ? Math.sqrt((number + 0.5) / members.length) : 0;
    return { x: radius * Math.cos(number * GOLDEN_ANGLE), y: radius * Math.sin(number * GOLDEN_ANGLE) };
  });
  const places = new Map();
  for (const entity of members) {
    const friends = entity.neighbours
      .map((other) => places.get(other))
      .filter(Boolean)
      .slice(0, 2);
    const cost = (at) => friends.reduce((sum, it) => sum + Math.hypot(at.x - it.x, at.y - it.y), 0);
    const choices = free.slice(0, 6 + places.size);
    const best = choices.reduce((a, b) => (cost(b) < cost(a) ? b : a));
    places.set(entity, free.splice(free.indexOf(best), 1)[0]);
  }
  return places;
}
