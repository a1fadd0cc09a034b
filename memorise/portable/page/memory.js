// The rows that map.py packed, as objects that point at each other. `href` is where each is shown.

function unpack(data) {
  const pick = (items, numbers) => numbers.map((number) => items[number]);
  const themes = data.themes.map(([id, name], number) => ({
    id,
    name,
    href: address("theme", id, name),
    hue: (215 + number * 137.5) % 360,
    members: [],
    bridges: [],
  }));
  const manySources = new Set(data.documents.map(([, source]) => source)).size > 1;
  const documents = data.documents.map(([doc, source, title, theme, , , kind, date, authors, parties]) => ({
    doc,
    source,
    name: manySources ? `${source}/${doc}` : doc,
    href: address("document", source, doc),
    quotes: [],
    title,
    kind,
    date,
    authors,
    parties,
    theme: themes[theme],
  }));
  const quotes = data.quotes.map(([text, number, place]) => ({ text, document: documents[number], place }));
  for (const quote of quotes) quote.document.quotes.push(quote);
  const passages = data.texts?.flatMap((rows, number) => {
    const document = documents[number];
    document.passages = rows.map(([text, place, isHeading]) => ({ text, document, place, isHeading }));
    return document.passages;
  });
  const entities = data.entities.map(([id, name, type, aliases, mentions, theme, docs, facts]) => ({
    id,
    name,
    href: address("entity", id, name),
    type,
    aliases,
    mentions,
    theme: themes[theme],
    documents: pick(documents, docs),
    facts: pick(quotes, facts),
    relations: [],
  }));

  data.entities.forEach(([, , , , , , , , near], number) => {
    entities[number].neighbours = pick(entities, near);
    entities[number].theme?.members.push(entities[number]);
  });
  data.documents.forEach(([, , , , summary, named], number) => {
    Object.assign(documents[number], { summary: pick(quotes, summary), entities: pick(entities, named) });
  });
  data.themes.forEach(([, , key, docs, summary, parts], number) => {
    const theme = themes[number];
    theme.members = [...new Set([...pick(entities, key), ...theme.members])];
    Object.assign(theme, { documents: pick(documents, docs), summary: pick(quotes, summary) });
    theme.subthemes = parts.map(([id, name, docs]) => ({
      id,
      name,
      href: address("theme", id, name),
      theme,
      documents: pick(documents, docs),
    }));
  });
  const subthemes = themes.flatMap((theme) => theme.subthemes);
  for (const [a, b, weight] of data.bridges) {
    themes[a].bridges.push({ theme: themes[b], weight });
    themes[b].bridges.push({ theme: themes[a], weight });
  }
  for (const [a, verb, b, evidence] of data.relations) {
    const relation = { subject: entities[a], verb, object: entities[b], evidence: pick(quotes, evidence) };
    for (const end of new Set([entities[a], entities[b]])) end.relations.push(relation);
  }
  const [synopsis, cited] = data.synopsis;
  const summary = pick(quotes, cited);
  return { synopsis, summary, themes, subthemes, documents, entities, quotes, passages };
}

const memory = unpack(JSON.parse(document.getElementById("data").textContent));
