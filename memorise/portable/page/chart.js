// The map of themes. It is drawn afresh for each view, so that text keeps its size and a theme opens
// to show its entities once there is room for them.

const OPEN_RADIUS = 88; // in pixels
const GLIDE_MS = 350;

class Chart {
  constructor(element, themes) {
    Object.assign(this, { element, themes, chosen: null, lit: null, frame: 0 });
    this.measure();
    this.layOut();
    this.view = this.viewOf(themes);
    this.listen();
  }

  measure() {
    const { clientWidth, clientHeight } = this.element.parentElement;
    Object.assign(this, { width: clientWidth || 1, height: clientHeight || 1 });
  }

  // A few large discs pack unevenly, so several shapes are tried, and the one that shows largest is kept.
  layOut() {
    const aspect = Math.min(2, Math.max(0.6, this.width / this.height));
    const scaleWith = (stretch) => {
      placeThemes(this.themes, aspect * stretch);
      return [stretch, this.viewOf(this.themes).scale];
    };
    const stretches = this.themes.length <= 40 ? [0.8, 1, 1.15, 1.3, 1.5, 1.75, 2] : [1];
    const [[best]] = stretches.map(scaleWith).sort((a, b) => b[1] - a[1]);
    placeThemes(this.themes, aspect * best);
  }

  viewOf(themes) {
    if (!themes.length) return { x: 0, y: 0, scale: 1 };
    const [left, top] = ["x", "y"].map((axis) => Math.min(...themes.map((it) => it[axis] - it.r)));
    const [right, bottom] = ["x", "y"].map((axis) => Math.max(...themes.map((it) => it[axis] + it.r)));
    const scale = 0.9 * Math.min(this.width / (right - left), this.height / (bottom - top));
    return { x: (left + right) / 2, y: (top + bottom) / 2, scale };
  }

  // Shows one theme, or all. `lit` is a set of themes to stand out from the rest.
  show(chosen = null, lit = null) {
    Object.assign(this, { chosen, lit });
    this.glideTo(this.viewOf(chosen ? [chosen] : this.themes));
  }

  glideTo(goal) {
    const [from, start] = [this.view, performance.now()];
    const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const step = () => {
      const time = still ? 1 : Math.min(1, (performance.now() - start) / GLIDE_MS);
      const mix = (a, b) => a + (b - a) * time * (2 - time);
      this.moveTo({
        x: mix(from.x, goal.x),
        y: mix(from.y, goal.y),
        scale: 1 / mix(1 / from.scale, 1 / goal.scale),
      });
      if (time < 1) this.frame = requestAnimationFrame(step);
    };
    step();
  }

  moveTo(view) {
    cancelAnimationFrame(this.frame);
    this.view = view;
    this.draw();
  }

  // The view after zooming by `factor`, with the point at (dx, dy) from the middle held still.
  zoomed(factor, dx = 0, dy = 0) {
    const { x, y, scale: before } = this.view;
    const scale = Math.min(60, Math.max(this.viewOf(this.themes).scale / 2, before * factor));
    return { x: x + dx / before - dx / scale, y: y + dy / before - dy / scale, scale };
  }

  listen() {
    let grip = null;
    this.element.addEventListener("pointerdown", ({ clientX, clientY }) => {
      grip = { clientX, clientY, view: this.view, moved: false };
    });
    this.element.addEventListener("pointermove", (event) => {
      if (!grip || !event.buttons) return;
      const [dx, dy, { x, y, scale }] = [
        event.clientX - grip.clientX,
        event.clientY - grip.clientY,
        grip.view,
      ];
      grip.moved ||= Math.hypot(dx, dy) > 4;
      if (!grip.moved) return;
      this.element.setPointerCapture(event.pointerId); // which also keeps a drag from ending as a click
      this.moveTo({ x: x - dx / scale, y: y - dy / scale, scale });
    });
    this.element.addEventListener("dragstart", (event) => event.preventDefault());
    this.element.addEventListener(
      "wheel",
      (event) => {
        event.preventDefault();
        const { left, top } = this.element.getBoundingClientRect();
        const [dx, dy] = [event.clientX - left - this.width / 2, event.clientY - top - this.height / 2];
        this.moveTo(this.zoomed(Math.exp(-event.deltaY / (event.ctrlKey ? 100 : 400)), dx, dy));
      },
      { passive: false },
    );
  }

  onScreen(theme) {
    const { x, y, scale } = this.view;
    return {
      x: this.width / 2 + (theme.x - x) * scale,
      y: this.height / 2 + (theme.y - y) * scale,
      r: theme.r * scale,
    };
  }

  draw() {
    const from = this.lit ? [] : this.chosen ? [this.chosen] : this.themes;
    const bridges = from.flatMap((theme) =>
      theme.bridges
        .slice(0, this.chosen ? 4 : 2)
        .map((bridge) => line(this.onScreen(theme), this.onScreen(bridge.theme), { class: "bridge" })),
    );
    const empty = svg(
      "text",
      { x: this.width / 2, y: this.height / 2 },
      "Too little text for themes. Try the search.",
    );
    this.element.replaceChildren(...bridges, ...this.themes.flatMap((theme) => this.drawTheme(theme)));
    if (!this.themes.length) this.element.append(empty);
  }

  drawTheme(theme) {
    const disc = this.onScreen(theme);
    const { x, y, r } = disc;
    if (x + r < 0 || y + r < 0 || x - r > this.width || y - r > this.height) return [];
    const open = r >= OPEN_RADIUS && theme.members.length > 0;
    const link = svg(
      "a",
      { href: theme.href, class: theme === this.chosen ? "theme chosen" : "theme", hue: theme.hue },
      svg("title", {}, `${theme.name} (${count(theme.documents.length, "document")})`),
      svg("circle", { cx: x, cy: y, r }),
      open ? themeHeading(theme, disc) : themeLabel(theme, disc),
    );
    const dimmed = this.lit && !this.lit.has(theme);
    return [svg("g", dimmed ? { class: "dimmed" } : {}, link, open && drawMembers(theme, disc))];
  }
}

// A closed theme's name, as large as fits its disc.
function themeLabel(theme, { x, y, r }) {
  if (r < 16) return [];
  const sized = r > 52 && theme.documents.length > 0;
  const room = 1.7 * r;
  const rows = (size) => Math.max(1, Math.floor(((sized ? 1 : 1.25) * r) / (1.2 * size)));
  const fits = (size) => wrap(theme.name, size, room, rows(size)).every((words) => !words.endsWith("…"));
  const size = [17, 15, 13, 12, 11, 10].find((it) => it < r / 3.6 && fits(it)) ?? 9;
  const lines = wrap(theme.name, size, room, rows(size));
  const top = y - ((lines.length + sized - 1) * 1.2 * size) / 2 + 0.35 * size;
  const below = { x, y: top + lines.length * 1.2 * size + 2, class: "size", "font-size": 11 };
  return [
    textLines(lines, x, top, size),
    sized && svg("text", below, count(theme.documents.length, "document")),
  ];
}

function themeHeading(theme, { x, y, r }) {
  const size = Math.min(20, 9 + r / 36);
  const lines = wrap(theme.name, size, 1.2 * r, 2);
  return textLines(lines, x, y - 0.76 * r + size * (lines.length > 1 ? 0.5 : 1), size);
}

function textLines(lines, x, top, size) {
  return lines.map((words, row) => svg("text", { x, y: top + row * 1.2 * size, "font-size": size }, words));
}

// The weightiest entities get their names first; one whose name would cover another, or the rim, waits for a closer view.
function drawMembers(theme, { x, y, r }) {
  theme.places ??= placeMembers(theme);
  const size = r > 220 ? 12.5 : 11;
  const most = Math.max(...[...theme.places.keys()].map((entity) => entity.mentions));
  const spots = new Map();
  const taken = [];
  for (const [entity, place] of theme.places) {
    const at = { x: x + 0.74 * r * place.x, y: y + r * (0.09 + 0.66 * place.y) };
    if (at.y < y - 0.76 * r + 36) continue; // the heading's place
    const radius = 3 + Math.min(6, r / 45) * Math.sqrt(entity.mentions / most);
    const label = clip(entity.name, size, 170);
    const corner = Math.hypot(Math.abs(at.x - x) + textWidth(label, size) / 2, at.y + size + radius - y);
    const box = {
      x: at.x,
      y: at.y + size / 2,
      width: textWidth(label, size) + 2,
      height: size + 2 * radius + 4,
    };
    const covers = (it) =>
      Math.abs(it.x - box.x) < (it.width + box.width) / 2 &&
      Math.abs(it.y - box.y) < (it.height + box.height) / 2;
    if (corner > r || taken.some(covers)) continue;
    taken.push(box);
    spots.set(entity, { ...at, mark: entityMark(entity, at, radius, label, size) });
  }
  // Only short threads: long ones would all run to the few names that stand everywhere.
  const threads = [...spots].flatMap(([entity, spot]) => {
    const isNear = (other) => other && Math.hypot(other.x - spot.x, other.y - spot.y) < 0.55 * r;
    const near = entity.neighbours.map((other) => spots.get(other)).filter(isNear);
    return near.slice(0, 2).map((other) => line(spot, other, { class: "thread" }));
  });
  return [threads, [...spots.values()].map((spot) => spot.mark)];
}
