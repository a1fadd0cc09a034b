// One entity in the middle, and around it those that it is related to or occurs with.

const RAYS = 16;

function drawStar(element, entity, { width, height }) {
  const rays = new Map();
  for (const relation of entity.relations) {
    const other = relation.subject === entity ? relation.object : relation.subject;
    if (other !== entity && !rays.has(other)) rays.set(other, relation);
  }
  for (const other of entity.neighbours) if (!rays.has(other)) rays.set(other, null);
  const shown = [...rays].slice(0, Math.min(RAYS, Math.floor(Math.min(width, height) / 38)));

  const middle = { x: width / 2, y: height / 2 - 10 };
  const [across, down] = [Math.min(340, width / 2 - 70), Math.min(280, height / 2 - 55)];
  const parts = shown.map(([other, relation], number) => {
    const angle = (2 * Math.PI * (number + 0.25)) / shown.length;
    const reach = shown.length > 10 && number % 2 ? 0.74 : 1;
    const along = (share) => ({
      x: middle.x + share * reach * across * Math.sin(angle),
      y: middle.y - share * reach * down * Math.cos(angle),
    });
    const mark = entityMark(other, along(1), 7, clip(other.name, 13, Math.min(190, width / 3)), 13);
    if (!relation) return { ray: line(middle, along(1), { class: "thread" }), mark };
    const ends = relation.subject === entity ? [along(0.1), along(0.93)] : [along(0.93), along(0.16)];
    const ray = line(...ends, { class: "relation", "marker-end": "url(#arrow)" });
    return {
      ray,
      mark: [svg("text", { ...along(0.58), class: "verb", "font-size": 12 }, relation.verb), mark],
    };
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
    entityMark(entity, middle, 14, clip(entity.name, 17, width / 3), 17, "entity centre"),
  );
}
