// Each step of the browser's history keeps its panel as it was left: scrolled, unfolded and focused.

const KEPT_VISITS = 50;

class Visits {
  constructor(panel) {
    Object.assign(this, { panel, kept: new Map(), current: null });
    panel.addEventListener("scroll", () => this.notePlace());
  }

  // Shows this step's page: the one that it had, or else the parts that `build` gives.
  open(build) {
    if (this.current) {
      this.notePlace();
      this.current.focused = document.activeElement;
    }
    if (!history.state) history.replaceState(Math.random(), "");
    const earlier = this.kept.get(history.state);
    this.current = earlier ?? { page: html("div", {}, build()) };
    this.kept.set(history.state, this.current);
    if (this.kept.size > KEPT_VISITS) this.kept.delete(this.kept.keys().next().value);

    this.panel.replaceChildren(this.current.page);
    this.panel.scrollTop = 0;
    if (earlier) return this.restorePlace();
    const cited = this.panel.querySelector(".cited mark");
    if (cited) this.panel.scrollTop = this.depthOf(cited) - this.panel.clientHeight / 4;
    this.notePlace();
  }

  focus() {
    const { focused } = this.current;
    (this.panel.contains(focused ?? null) ? focused : this.panel).focus({ preventScroll: true });
  }

  depthOf(element) {
    return element.getBoundingClientRect().top - this.panel.getBoundingClientRect().top;
  }

  // The place is an element and not a number of pixels, since another width wraps the text anew.
  notePlace() {
    const blocks = [...this.panel.querySelectorAll("h1, h2, p, blockquote, .row, .chip")];
    const element = blocks.find((it) => this.depthOf(it) >= 0) ?? blocks.at(-1);
    this.current.place = { element, depth: this.depthOf(element) };
  }

  restorePlace() {
    const { element, depth } = this.current.place;
    this.panel.scrollTop += this.depthOf(element) - depth;
  }
}
