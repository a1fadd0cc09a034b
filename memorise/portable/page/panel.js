// What the side panel says about the whole, a theme, an entity, a document or a search.

const heading = (text) => html("h1", { dir: "auto" }, text);
const faint = (...parts) => html("p", { class: "faint" }, parts);
const link = (item) => html("a", { href: item.href }, item.name);
const chip = (entity) =>
  html("a", { href: entity.href, class: "chip", "data-type": entity.type }, entity.name);

function row(item, title, detail, attributes = {}) {
  const parts = [html("b", {}, title), detail && html("span", { class: "faint" }, detail)];
  return html("a", { href: item.href, class: "row", dir: "auto", ...attributes }, parts);
}

const themeSize = (it) =>
  `${count(it.documents.length, "document")} · ${count(it.members.length, "entity", "entities")}`;
const spread = (it) =>
  `${typeName(it.type)} · ${count(it.mentions, "mention")} in ${count(it.documents.length, "document")}`;
const themeRow = (theme) =>
  row(theme, theme.name, themeSize(theme), { class: "row of-theme", hue: theme.hue });
const entityRow = (entity) => row(entity, entity.name, spread(entity), { "data-type": entity.type });
const documentRow = (it) => row(it, it.title || it.name, it.title && it.name);

function quotation(quote, words = []) {
  const citation = html("cite", {}, link(quote.document), quote.place && `, ${quote.place}`);
  return html("blockquote", { dir: "auto" }, highlight(quote.text, words), citation);
}

// A list under a heading. It shows `first` items, and more each time that it is asked.
function section(title, items, draw, first = 10) {
  if (!items.length) return null;
  const list = html("div");
  const more = html("button", { class: "more" });
  const extend = (number) => {
    const shown = list.childElementCount;
    list.append(...items.slice(shown, shown + number).map((item) => draw(item)));
    const left = items.length - list.childElementCount;
    if (left) more.textContent = `${left.toLocaleString("en")} more`;
    else more.remove();
  };
  more.addEventListener("click", () => extend(100));
  const whole = html("section", {}, html("h2", {}, title), list, more);
  extend(first);
  return whole;
}

function overviewPage() {
  return [
    heading("Overview"),
    html("p", { dir: "auto" }, memory.synopsis),
    memory.summary.map((quote) => quotation(quote)),
    section("Themes", memory.themes, themeRow, 12),
    section("Entities", memory.entities, chip, 20),
    section("Documents", memory.documents, documentRow),
  ];
}

function themePage(theme) {
  return [
    heading(theme.name),
    faint(`theme · ${themeSize(theme)}`),
    theme.summary.map((quote) => quotation(quote)),
    section("Entities", theme.members, chip, 16),
    section("Documents", theme.documents, documentRow),
    section(
      "Related themes",
      theme.bridges.map((bridge) => bridge.theme),
      themeRow,
      4,
    ),
  ];
}

function entityPage(entity) {
  const names = [entity.name, ...entity.aliases];
  const end = (it) => (it === entity ? it.name : link(it));
  const relation = ({ subject, verb, object, evidence }) =>
    html(
      "div",
      {},
      html("p", {}, end(subject), ` ${verb} `, end(object)),
      evidence.map((it) => quotation(it, names)),
    );
  return [
    heading(entity.name),
    faint(spread(entity)),
    entity.aliases.length && faint(`Also: ${entity.aliases.join(", ")}`),
    entity.theme && faint("Theme: ", link(entity.theme)),
    section("Facts", entity.facts, (quote) => quotation(quote, names), 5),
    section("Relations", entity.relations, relation, 5),
    section("Occurs with", entity.neighbours, chip, 12),
    section("Documents", entity.documents, documentRow),
  ];
}

function documentPage(it) {
  return [
    heading(it.title || it.name),
    it.title && faint(it.name),
    it.theme && faint("Theme: ", link(it.theme)),
    it.summary.map((quote) => quotation(quote)),
    section("Entities", it.entities, chip, 30),
  ];
}

function searchPage(query, found) {
  const total = Object.values(found).reduce((sum, items) => sum + items.length, 0);
  return [
    heading(count(total, "match", "matches")),
    !total &&
      faint("The map holds names, titles and key sentences. `memorise recall` searches the whole text."),
    section("Entities", found.entities, entityRow, 6),
    section("Themes", found.themes, themeRow, 4),
    section("Documents", found.documents, documentRow, 5),
    section("Facts", found.quotes, (quote) => quotation(quote, query.split(/\s+/)), 5),
  ];
}
