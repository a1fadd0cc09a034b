// The address after "#" says what is shown, so links, bookmarks and the back button all work.

const chart = new Chart(byId("chart"), memory.themes);
const box = byId("search");

function route() {
  const [, kind, rest] = location.hash.match(/^#(\w+)\/(.*)$/) ?? [];
  const find = (wanted, items) => (kind === wanted ? items[Number(rest)] : undefined);
  const entity = find("entity", memory.entities);
  const theme = find("theme", memory.themes);
  const doc = find("document", memory.documents);
  const query = kind === "search" ? new URLSearchParams(`q=${rest}`).get("q") : "";
  if (box.value.trim() !== query) box.value = query;

  byId("stage").classList.toggle("starred", Boolean(entity));
  if (entity) {
    byId("back").setAttribute("href", entity.theme?.href ?? "#");
    drawStar(byId("star"), entity, chart);
    showPage(entityPage(entity));
  } else if (query) {
    const found = search(query);
    chart.show(
      null,
      new Set([...found.themes, ...[...found.entities, ...found.documents].map((it) => it.theme)]),
    );
    showPage(searchPage(query, found));
  } else {
    chart.show(theme ?? doc?.theme);
    showPage(theme ? themePage(theme) : doc ? documentPage(doc) : overviewPage());
  }
}

function showPage(parts) {
  byId("panel").replaceChildren(html("div", {}, parts));
  byId("panel").scrollTop = 0;
}

// A whole search is one step of the history, not one for each letter.
function searchAsTyped() {
  const query = box.value.trim();
  const address = query ? `#search/${encodeURIComponent(query)}` : "#";
  if (location.hash.startsWith("#search/")) location.replace(address);
  else location.assign(address);
}

function showLegend() {
  const present = new Set(memory.entities.map((entity) => entity.type));
  const names = {
    person: "person",
    organization: "organization",
    place: "place",
    other: "other name",
    concept: "concept",
  };
  const keys = Object.entries(names).filter(([type]) => present.delete(type));
  if (present.size) keys.push(["rest", [...present].sort().join(", ")]);
  fill(
    byId("legend"),
    {},
    keys.map(([type, name]) => html("span", { "data-type": type }, name)),
  );
}

box.addEventListener("input", searchAsTyped);
box.addEventListener("keydown", ({ key }) => key === "Enter" && byId("panel").querySelector("a")?.click());
addEventListener("keydown", (event) => {
  if (event.key === "Escape") location.assign("#");
  if (event.key !== "/" || event.target === box) return;
  event.preventDefault();
  box.focus();
});
addEventListener("hashchange", route);
addEventListener("resize", () => {
  chart.measure();
  route();
});
byId("closer").addEventListener("click", () => chart.glideTo(chart.zoomed(1.6)));
byId("further").addEventListener("click", () => chart.glideTo(chart.zoomed(1 / 1.6)));
byId("whole").addEventListener("click", () => chart.glideTo(chart.viewOf(memory.themes)));

byId("counts").textContent = [
  count(memory.documents.length, "document"),
  count(memory.themes.length, "theme"),
  count(memory.entities.length, "entity", "entities"),
].join(" · ");
showLegend();
route();
