// The map of themes. It is drawn afresh for each view, so that text keeps its size and a theme opens
// to show its entities once there is room for them.

const OPEN_RADIUS = 88; // in pixels
const GLIDE_MS = 350;

class Chart {
  constructor(element, themes) {
    Object.assign(this, { element, themes, chosen: null, lit: null, movedByHand: false, frame: 0 });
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
    const smallest = this.width < 600 ? 65 : 30; // on a phone, every disc needs the room for its name
    const scaleWith = (stretch) => {
      placeThemes(this.themes, aspect * stretch, smallest);
      return [stretch, this.viewOf(this.themes).scale];
    };
    const stretches = this.themes.length <= 40 ? [0.8, 1, 1.15, 1.3, 1.5, 1.75, 2] : [1];
    const [[best]] = stretches.map(scaleWith).sort((a, b) => b[1] - a[1]);
    placeThemes(this.themes, aspect * best, smallest);
  }

  viewOf(themes) {
    if (!themes.length) return { x: 0, y: 0, scale: 1 };
    const [left, top] = ["x", "y"].map((axis) => Math.min(...themes.map((it) => it[axis] - it.r)));
    const [right, bottom] = ["x", "y"].map((axis) => Math.max(...themes.map((it) => it[axis] + it.r)));
    const scale = 0.94 * Math.min(this.width / (right - left), this.height / (bottom - top));
    return { x: (left + right) / 2, y: (top + bottom) / 2, scale };
  }

  // Shows one theme, or all. `lit` is a set of themes to stand out from the rest, and `view` one
  // that the user had moved to.
  show(chosen = null, lit = null, view = null) {
    Object.assign(this, { chosen, lit, movedByHand: Boolean(view) });
    this.glideTo(view ?? this.viewOf(chosen ? [chosen] : this.themes));
  }

  zoomBy(factor) {
    this.movedByHand = true;
    this.glideTo(this.zoomed(factor));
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

  // The view keeps its middle, and grows or shrinks with the stage.
  resize() {
    const fit = () => this.viewOf(this.chosen ? [this.chosen] : this.themes).scale;
    const before = fit();
    this.measure();
    this.moveTo({ ...this.view, scale: (this.view.scale * fit()) / before });
  }

  fromMiddle({ clientX, clientY }) {
    const { left, top } = this.element.getBoundingClientRect();
    return { x: clientX - left - this.width / 2, y: clientY - top - this.height / 2 };
  }

  // One pointer drags the map. Two also zoom it, by how far they spread.
  listen() {
    const pointers = new Map();
    const grip = () => {
      const [a, b = a] = pointers.values();
      return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, spread: Math.hypot(a.x - b.x, a.y - b.y) || 1 };
    };
    this.element.addEventListener("pointerdown", (event) => {
      if (event.isPrimary) pointers.clear();
      pointers.set(event.pointerId, this.fromMiddle(event));
    });
    for (const end of ["pointerup", "pointercancel"])
      addEventListener(end, (event) => pointers.delete(event.pointerId));
    this.element.addEventListener("pointermove", (event) => {
      const [last, at] = [pointers.get(event.pointerId), this.fromMiddle(event)];
      if (!last || !event.buttons) return;
      const dragging = this.element.hasPointerCapture(event.pointerId);
      if (!dragging && Math.hypot(at.x - last.x, at.y - last.y) <= 4) return;
      // Capturing also keeps a drag from ending as a click.
      for (const id of pointers.keys()) this.element.setPointerCapture(id);
      const from = grip();
      pointers.set(event.pointerId, at);
      const to = grip();
      const { x, y, scale } = this.zoomed(to.spread / from.spread, from.x, from.y);
      this.movedByHand = true;
      this.moveTo({ x: x - (to.x - from.x) / scale, y: y - (to.y - from.y) / scale, scale });
    });
    this.element.addEventListener("dragstart", (event) => event.preventDefault());
    this.element.addEventListener(
      "wheel",
      (event) => {
        event.preventDefault();
        const { x, y } = this.fromMiddle(event);
        this.movedByHand = true;
        this.moveTo(this.zoomed(Math.exp(-event.deltaY / (event.ctrlKey ? 100 : 400)), x, y));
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
    // The largest are named first. Names lie above all discs, since one may reach over its rim.
    const taken = [];
    const drawn = this.themes.toSorted((a, b) => b.r - a.r).flatMap((theme) => this.drawTheme(theme, taken));
    this.element.replaceChildren(...bridges, ...drawn.map((it) => it.disc), ...drawn.map((it) => it.names));
    if (!this.themes.length) this.element.append(empty);
  }

  drawTheme(theme, taken) {
    const disc = this.onScreen(theme);
    const { x, y, r } = disc;
    if (x + r < 0 || y + r < 0 || x - r > this.width || y - r > this.height) return [];
    const heading = r >= OPEN_RADIUS && theme.members.length > 0 && themeHeading(theme, disc);
    const link = {
      href: theme.href,
      class: theme === this.chosen ? "theme chosen" : "theme",
      hue: theme.hue,
    };
    const title = svg("title", {}, `${theme.name} (${count(theme.documents.length, "document")})`);
    const name = heading ? heading.text : themeLabel(theme, disc, taken);
    const members = heading && drawMembers(theme, disc, heading.bottom);
    const shade = this.lit && !this.lit.has(theme) ? { class: "dimmed" } : {};
    return {
      disc: svg("g", shade, svg("a", link, title, svg("circle", { cx: x, cy: y, r }))),
      names: svg("g", shade, svg("a", { ...link, tabindex: -1 }, title.cloneNode(true), name), members),
    };
  }
}

// The weightiest entities get their names first; one whose name would cover another, or the rim,
// waits for a closer view.
function drawMembers(theme, { x, y, r }, headingBottom) {
  theme.places ??= placeMembers(theme);
  const size = r > 220 ? 12.5 : 11;
  const most = Math.max(...[...theme.places.keys()].map((entity) => entity.mentions));
  const spots = new Map();
  const taken = [];
  for (const [entity, place] of theme.places) {
    const at = { x: x + 0.74 * r * place.x, y: y + r * (0.09 + 0.66 * place.y) };
    if (at.y < headingBottom + 10) continue;
    const radius = 3 + Math.min(6, r / 45) * Math.sqrt(entity.mentions / most);
    const label = nameLines(entity, size, Math.min(170, r));
    const box = textBox(label, size, at.x, at.y + (label.length * LEADING * size) / 2);
    box.height += 2 * radius + 4;
    const corner = Math.hypot(Math.abs(box.x - x) + box.width / 2, Math.abs(box.y - y) + box.height / 2);
    if (corner > r || taken.some((other) => overlap(box, other))) continue;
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
