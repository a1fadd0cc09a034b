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
const subthemeRow = (it) => row(it, it.name, `${count(it.documents.length, "document")} of ${it.theme.name}`);
const entityRow = (entity) => row(entity, entity.name, spread(entity), { "data-type": entity.type });
const documentRow = (it) => row(it, it.title || it.name, it.title && it.name);

const EXCERPT = 320; // characters of a long passage that a search shows

function quotation(quote, patterns = []) {
  const at = bestMatch(quote.text, patterns);
  const isPassage = "isHeading" in quote;
  const href = isPassage ? quoteAddress(quote, at) : quoteAddress(quote);
  const source = html("a", { href }, quote.document.name);
  const citation = html("cite", {}, source, quote.place && `, ${quote.place}`);
  const text = isPassage ? excerpt(quote.text, at) : quote.text;
  return html("blockquote", { dir: "auto" }, highlight(text, matchesIn(text, patterns)), citation);
}

// Where the match starts that has most different ones close behind it.
function bestMatch(text, patterns) {
  const matches = matchesIn(text, patterns).slice(0, 200);
  const variety = ([from]) => {
    const near = matches.filter(([start]) => start >= from && start < from + EXCERPT / 2);
    return new Set(near.map((match) => fold(text.slice(...match)))).size;
  };
  return matches.reduce((a, b) => (variety(b) > variety(a) ? b : a), matches[0] ?? [0])[0];
}

function excerpt(text, at) {
  if (text.length <= EXCERPT) return text;
  const start = Math.max(0, at - Math.floor(EXCERPT / 3));
  let part = text.slice(start, start + EXCERPT);
  if (start) part = part.replace(/^(\S{0,20} )?/, "…");
  return start + EXCERPT < text.length ? part.replace(/( \S{0,20})?$/, "…") : part;
}

// It shows the items from `start` up to `end`, and more each time that it is asked.
function list(items, draw, end, start = 0) {
  const drawn = (from, to) => items.slice(from, to).map((item) => draw(item));
  const shown = html("div", {}, drawn(start, end));
  const [earlier, more] = [html("button", { class: "more" }), html("button", { class: "more" })];
  const whole = html("div", {}, earlier, shown, more);
  const offer = (button, left, word) => {
    if (left > 0) button.textContent = `${left.toLocaleString("en")} ${word}`;
    else button.remove();
  };
  earlier.addEventListener("click", () => {
    const until = start;
    start = Math.max(0, start - 100);
    shown.prepend(...drawn(start, until));
    offer(earlier, start, "earlier");
  });
  more.addEventListener("click", () => {
    shown.append(...drawn(end, end + 100));
    end += 100;
    offer(more, items.length - end, "more");
  });
  offer(earlier, start, "earlier");
  offer(more, items.length - end, "more");
  return whole;
}

const section = (title, items, draw, end = 10, start = 0) =>
  items.length > 0 && html("section", {}, html("h2", {}, title), list(items, draw, end, start));

const notice = (...parts) => html("p", { class: "notice" }, parts);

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
    section("Subthemes", theme.subthemes, subthemeRow),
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

function subthemePage(it) {
  return [
    heading(it.name),
    faint("subtheme of ", link(it.theme), ` · ${count(it.documents.length, "document")}`),
    section("Documents", it.documents, documentRow, 30),
  ];
}

function entityPage(entity) {
  const names = patternsOf([entity.name, ...entity.aliases]);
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

// `cited` is the sentence to open at; `lost` says that the address cites one which the map does not hold.
function documentPage(it, cited, lost) {
  return [
    heading(it.title || it.name),
    lost && notice("The sentence that this address cites is not in this map."),
    faint([it.title && it.name, it.kind, it.date].filter(Boolean).join(" · ")),
    it.authors.length && faint(`By: ${it.authors.join("; ")}`),
    it.parties.length && faint(`Parties: ${it.parties.join("; ")}`),
    it.theme && faint("Theme: ", link(it.theme)),
    it.summary.map((quote) => quotation(quote)),
    section("Entities", it.entities, chip, 30),
    documentText(it, cited),
  ];
}

const byPlace = new Intl.Collator("en", { numeric: true }).compare;

// A sentence may stand more than once, and its line may lie inside a passage that starts earlier.
function holderOf({ quote, words }, passages) {
  if (passages.includes(quote)) return quote;
  const holders = passages.filter((passage) => passage.text.includes(words));
  return (
    holders.find(({ place }) => place === quote.place) ??
    holders.findLast(({ place }) => byPlace(place.split(" to ")[0], quote.place) <= 0) ??
    holders[0]
  );
}

// The whole text, or else all that the map quotes of it, with the cited sentence marked.
function documentText(it, cited) {
  const passages = it.passages ?? it.quotes.toSorted((a, b) => byPlace(a.place, b.place));
  const target = cited && holderOf(cited, passages);
  const draw = (passage) => {
    const { text, place, isHeading } = passage;
    const start = passage === target ? text.indexOf(cited.words, cited.start) : -1;
    const parts = start < 0 ? text : highlight(text, [[start, start + cited.words.length]]);
    const attributes = { dir: "auto", class: start < 0 ? "" : "cited" };
    return html("blockquote", attributes, isHeading ? html("b", {}, parts) : parts, html("cite", {}, place));
  };
  const at = Math.max(0, passages.indexOf(target));
  const title = it.passages ? "Whole text" : "Sentences quoted in this map";
  // A quote that was put together from several passages stands by itself.
  const apart = cited && !target && html("div", { class: "cited" }, html("mark", {}, cited.quote.text));
  return [apart, section(title, passages, draw, at + 30, Math.max(0, at - 30))];
}

function searchPage({ found, patterns }) {
  const total = Object.values(found).reduce((sum, items) => sum + items.length, 0);
  return [heading(count(total, "match", "matches")), results(found, patterns)];
}

// For an address that leads nowhere, with whatever now goes by that name.
function gonePage(kind, name) {
  const what = name ? `The ${kind} “${name}”` : "What this address points to";
  const { found, patterns } = search(name ?? "");
  return [
    heading("Not in this map"),
    notice(`${what} is not in this map. A later digest may have renamed or removed it.`),
    name && results(found, patterns),
  ];
}

function results(found, patterns) {
  const byDocument = [...Map.groupBy(found.quotes, (quote) => quote.document).values()];
  const ofDocument = (quotes) => list(quotes, (quote) => quotation(quote, patterns), 1);
  const where = memory.passages ? "In the text of" : "In quoted sentences of";
  return [
    whatWasSearched(),
    section("Entities", found.entities, entityRow, 6),
    section("Themes", found.themes, themeRow, 4),
    section("Subthemes", found.subthemes, subthemeRow, 4),
    section("Documents", found.documents, documentRow, 5),
    section(`${where} ${count(byDocument.length, "document")}`, byDocument, ofDocument),
  ];
}

function whatWasSearched() {
  if (memory.passages)
    return faint(
      `Searched names, titles and the whole text of ${count(memory.documents.length, "document")}, `,
      "for passages that hold every word.",
    );
  return notice(
    `Searched only names, titles and ${count(memory.quotes.length, "quoted sentence")}, so more documents `,
    "may match. For the whole text, use ",
    html("code", {}, "memorise find"),
    " or ",
    html("code", {}, "memorise view --whole-text"),
    ".",
  );
}
