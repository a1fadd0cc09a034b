// The part of the address after "#". It is made of ids and names, never of positions, so a bookmark
// means the same thing in a later map.

const address = (kind, ...parts) => `#${[kind, ...parts.map(encodeURIComponent)].join("/")}`;

// [kind, ...parts]. Unlike decodeURIComponent, URLSearchParams accepts a stray "%".
const readAddress = (hash) =>
  hash
    .slice(1)
    .split("/")
    .map((part) => new URLSearchParams(`part=${part.replace(/[&+]/g, encodeURIComponent)}`).get("part"));

// FNV-1a, which names a sentence without putting its words into the browser's history.
function textId(text) {
  let hash = 0x811c9dc5;
  for (const letter of text) hash = Math.imul(hash ^ letter.codePointAt(0), 0x01000193);
  return (hash >>> 0).toString(36);
}

// `offset` points to one sentence of a longer passage.
const quoteAddress = ({ document: { source, doc }, text, place }, ...offset) =>
  address("document", source, doc, textId(text), place, ...offset);

const sentences = new Intl.Segmenter("en", { granularity: "sentence" });

// The quote or passage that an address cites, with the cited words and where they start in it.
// The place only chooses among equal ones, as lines move.
function citedIn(doc, id, place, offset) {
  const equal = [...doc.quotes, ...(doc.passages ?? [])].filter((it) => textId(it.text) === id);
  const quote = equal.find((it) => it.place === place) ?? equal[0];
  if (!quote) return null;
  const sentence = offset && sentences.segment(quote.text).containing(Number(offset));
  const words = (sentence?.segment ?? quote.text).trim().replace(/…$/, "");
  return { quote, words, start: sentence?.index ?? 0 };
}
