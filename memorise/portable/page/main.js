// The address after "#" says what is shown, so links, bookmarks and the back button all work.

const chart = new Chart(byId("chart"), memory.themes);
const box = byId("search");
const panel = byId("panel");
const visits = new Visits(panel);
const isSearch = () => location.hash.startsWith("#search/");
let starred = null; // the entity that is drawn in place of the map

// What an address shows: its page, and the entity, the theme or the lit themes that go with it.
function sceneAt([kind, ...parts]) {
  const [id, name] = parts;
  if (!kind || (kind === "search" && !id)) return { page: overviewPage };
  if (kind === "search") {
    const query = parts.join("/");
    const result = search(query);
    const { themes, subthemes, entities, documents, quotes } = result.found;
    const holders = [...subthemes, ...entities, ...documents, ...quotes.map((quote) => quote.document)];
    const lit = new Set([...themes, ...holders.map((it) => it.theme)]);
    return { page: () => searchPage(result), query, lit };
  }
  const entity = kind === "entity" && memory.entities.find((it) => it.id === id);
  if (entity) return { page: () => entityPage(entity), entity };
  const theme = kind === "theme" && memory.themes.find((it) => it.id === id);
  if (theme) return { page: () => themePage(theme), theme };
  const subtheme = kind === "theme" && memory.subthemes.find((it) => it.id === id);
  if (subtheme) return { page: () => subthemePage(subtheme), theme: subtheme.theme };
  const doc = kind === "document" && memory.documents.find((it) => it.source === id && it.doc === name);
  if (!doc) return { page: () => gonePage(kind, name) };
  const citation = parts.slice(2);
  const cited = citation.length ? citedIn(doc, ...citation) : null;
  return { page: () => documentPage(doc, cited, citation.length > 0 && !cited), theme: doc.theme };
}

function route() {
  const { page, entity, theme, lit, query = "" } = sceneAt(readAddress(location.hash));
  if (box.value.trim() !== query) box.value = query;
  if (visits.current) visits.current.view = chart.movedByHand ? chart.view : undefined;
  visits.open(page);
  starred = entity;
  byId("stage").classList.toggle("starred", Boolean(entity));
  if (entity) {
    byId("back").setAttribute("href", entity.theme?.href ?? "#");
    drawStar(byId("star"), entity, chart);
  } else chart.show(theme, lit, visits.current.view);
}

// Shows the address at once, so that the next key acts on its page.
function go(hash, { replace }) {
  history[replace ? "replaceState" : "pushState"](null, "", hash);
  route();
}

// A whole search is one step of the history, not one for each letter.
function searchAsTyped() {
  const query = box.value.trim();
  go(query ? address("search", query) : "#", { replace: isSearch() || !(query || location.hash) });
}

function stepThroughResults(step) {
  const stops = [box, ...panel.querySelectorAll("a, button")];
  stops[Math.max(0, stops.indexOf(document.activeElement)) + step]?.focus();
}

function onKey(event) {
  const { key, target } = event;
  if (event.isComposing || event.ctrlKey || event.metaKey) return;
  if (key === "Escape") go("#", { replace: !location.hash });
  else if (key === "/" && target !== box) {
    box.focus();
    box.select();
  } else if (key === "Enter" && target === box && isSearch()) panel.querySelector("a")?.click();
  else if (key === "ArrowDown" && isSearch()) stepThroughResults(1);
  else if (key === "ArrowUp" && isSearch()) stepThroughResults(-1);
  else return;
  event.preventDefault();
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
addEventListener("keydown", onKey);
addEventListener("popstate", () => {
  route();
  visits.focus();
});
addEventListener("resize", () => {
  chart.resize();
  if (starred) drawStar(byId("star"), starred, chart);
  visits.restorePlace();
});
byId("closer").addEventListener("click", () => chart.zoomBy(1.6));
byId("further").addEventListener("click", () => chart.zoomBy(1 / 1.6));
byId("whole").addEventListener("click", () => chart.glideTo(chart.viewOf(memory.themes)));

byId("counts").textContent = [
  count(memory.documents.length, "document"),
  count(memory.themes.length, "theme"),
  count(memory.entities.length, "entity", "entities"),
].join(" · ");
showLegend();
route();
