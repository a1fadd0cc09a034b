// One entity in the middle, and around it those that it is related to or occurs with.

const RAYS = 16;
const NARROW_RAYS = 6; // the panel lists the rest

function drawStar(element, entity, { width, height }) {
  const rays = new Map();
  for (const relation of entity.relations) {
    const other = relation.subject === entity ? relation.object : relation.subject;
    if (other !== entity && !rays.has(other)) rays.set(other, relation);
  }
  for (const other of entity.neighbours) if (!rays.has(other)) rays.set(other, null);
  const narrow = width < 600 || height < 400;
  const shown = [...rays].slice(0, narrow ? NARROW_RAYS : Math.min(RAYS, Math.min(width, height) / 38));
  const [size, room] = narrow ? [12, 116] : [13, 150];

  const middle = { x: width / 2, y: height / 2 - 16 };
  const [across, down] = [Math.min(340, width / 2 - room / 2 - 4), Math.min(280, height / 2 - 55)];
  const parts = shown.map(([other, relation], number) => {
    const angle = (2 * Math.PI * (number + (narrow ? 0 : 0.25))) / shown.length;
    const reach = shown.length > 10 && number % 2 ? 0.74 : 1;
    const along = (share) => ({
      x: middle.x + share * reach * across * Math.sin(angle),
      y: middle.y - share * reach * down * Math.cos(angle),
    });
    const name = nameLines(other, size, room);
    const mark = entityMark(other, along(1), 7, name, size);
    if (!relation) return { ray: line(middle, along(1), { class: "thread" }), mark };
    const ends = relation.subject === entity ? [along(0.1), along(0.93)] : [along(0.93), along(0.16)];
    const ray = line(...ends, { class: "relation", "marker-end": "url(#arrow)" });
    // A short ray has no room for its verb, which then stands before an object's name, or after a subject's.
    const drop = relation.subject === entity ? -12 : 20 + name.length * LEADING * size;
    const at = narrow ? { x: along(1).x, y: along(1).y + drop } : along(0.58);
    return { ray, mark: [svg("text", { ...at, class: "verb", "font-size": 12 }, relation.verb), mark] };
  });

  const arrow = {
    id: "arrow",
    viewBox: "0 0 8 8",
    refX: 7,
    refY: 4,
    markerWidth: 6,
    markerHeight: 6,
    orient: "auto",
  };
  element.replaceChildren();
  fill(
    element,
    {},
    svg("marker", arrow, svg("path", { d: "M0 0 8 4 0 8z" })),
    parts.map((part) => part.ray),
    parts.map((part) => part.mark),
    entityMark(entity, middle, 14, nameLines(entity, size + 3, 1.3 * room), size + 3, "entity centre"),
  );
}
