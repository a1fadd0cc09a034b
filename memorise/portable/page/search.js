// Finding themes, entities, documents and quotes that hold every word of a query.

// Only the accents of European letters go: in Bengali and Thai, marks are part of the spelling.
const fold = (text) =>
  text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f\u200c\u200d]/g, "")
    .toLowerCase();

// "rcu" is not in "circuit". Scripts that are written without spaces match anywhere.
const atWordStart = (word) =>
  (/^\w/.test(word) ? "(?<![a-z])" : "") + word.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");

function search(query) {
  const words = fold(query).split(/\s+/).filter(Boolean);
  const phrase = words.join(" ");
  const starts = words.map((word) => new RegExp(atWordStart(word)));

  // The whole name first, then its start, then the words in a row; otherwise in the memory's own order.
  function find(items, names) {
    const tiers = [[], [], [], []];
    for (const item of items) {
      item.folded ??= `\n${fold(names(item).join("\n"))}\n`;
      if (!words.every((word, number) => item.folded.includes(word) && starts[number].test(item.folded)))
        continue;
      const tier = [`\n${phrase}\n`, `\n${phrase}`, ` ${phrase}`, ""].findIndex((it) =>
        item.folded.includes(it),
      );
      tiers[tier].push(item);
    }
    return tiers.flat();
  }

  return {
    themes: find(memory.themes, (theme) => [theme.name]),
    entities: find(memory.entities, (entity) => [entity.name, ...entity.aliases]),
    documents: find(memory.documents, (it) => [it.name, it.title]),
    quotes: find(memory.quotes, (quote) => ["…" + quote.text]), // how a sentence starts earns it nothing
  };
}

// The text, with each of `words` in it marked.
function highlight(text, words) {
  const patterns = words.filter(Boolean).sort((a, b) => b.length - a.length);
  if (!patterns.length) return text;
  const any = patterns.map(atWordStart).join("|");
  return text
    .split(new RegExp(`(${any})`, "i"))
    .map((piece, number) => (number % 2 ? html("mark", {}, piece) : piece));
}
