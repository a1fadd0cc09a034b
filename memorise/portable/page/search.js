// Finding the themes, entities, documents and sentences that hold every term of a query.

// Only the accents of European letters go: in Bengali and Thai, marks are part of the spelling.
const fold = (text) =>
  text
    .replace(/[‘’‚ʼ´`]/g, "'")
    .replace(/[“”„«»「」]/g, '"')
    .normalize("NFKD")
    .replace(/[\u0300-\u036f\u00ad\u200c\u200d]/g, "")
    .toLowerCase()
    .replaceAll("ς", "σ");

const OUTER_PUNCTUATION = /^[.,;:!?¿¡'"()[\]{}।。、،؟]+|[.,;:!?'"()[\]{}।。、،؟]+$/g;
const BETWEEN_WORDS = "[^\\p{L}\\p{N}\\n]+";
const BROKEN_WORD = /(?<=\p{L})[-‐] (?=\p{L})/gu; // by a hyphen at the end of a line

const wordsOf = (text) =>
  fold(text)
    .split(/[\s\p{Pd}]+/u)
    .map((word) => word.replace(OUTER_PUNCTUATION, ""))
    .filter(Boolean);

// Words in a row, with any ending. "rcu" is not in "circuit", nor "30" in "130"; scripts that are
// written without spaces match anywhere.
function pattern(words) {
  const start = /^[a-z]/.test(words[0]) ? "(?<![a-z])" : /^\d/.test(words[0]) ? "(?<!\\d)" : "";
  const literals = words.map((word) => word.replace(/[.*+?^${}()|[\]\\]/g, "\\$&"));
  return new RegExp(start + literals.join(BETWEEN_WORDS), "u");
}

// A term is a word, or what stands in quotation marks.
const patternsOf = (terms) =>
  terms
    .map(wordsOf)
    .filter((words) => words.length)
    .map(pattern);

function search(query) {
  const patterns = patternsOf(fold(query).match(/"[^"]*"?|[^\s"]+/g) ?? []);
  const phrase = wordsOf(query).join(" ");

  // The whole name first, then its start, then the words in a row; otherwise in the memory's own order.
  function find(items, names) {
    const tiers = [[], [], [], []];
    const signs = [`\n${phrase}\n`, `\n${phrase}`, ` ${phrase}`, ""];
    for (const item of patterns.length ? items : []) {
      item.folded ??= `\n${fold(names(item).join("\n"))}\n`;
      if (patterns.every((it) => it.test(item.folded)))
        tiers[signs.findIndex((it) => item.folded.includes(it))].push(item);
    }
    return tiers.flat();
  }

  // How a sentence starts earns it nothing.
  const spellings = ({ text }) => [...new Set([text, text.replace(BROKEN_WORD, "")])].map((it) => ` ${it}`);
  const found = {
    themes: find(memory.themes, (theme) => [theme.name]),
    subthemes: find(memory.subthemes, (it) => [it.name]),
    entities: find(memory.entities, (entity) => [entity.name, ...entity.aliases]),
    documents: find(memory.documents, (it) => [it.name, it.title]),
    quotes: find(memory.passages ?? memory.quotes, spellings),
  };
  return { found, patterns };
}

// Where the patterns match in the text as it is written: [start, end] pairs, in order.
function matchesIn(text, patterns) {
  if (!patterns.length) return [];
  let folded = "";
  const offsets = []; // for each position in `folded`, that in `text`
  for (const { 0: letter, index } of text.matchAll(/.\p{M}*/gsu)) {
    folded += fold(letter);
    while (offsets.length < folded.length) offsets.push(index);
  }
  offsets.push(text.length);
  const longestFirst = patterns.map((it) => it.source).sort((a, b) => b.length - a.length);
  const matches = [...folded.matchAll(new RegExp(longestFirst.join("|"), "gu"))];
  return matches.map(({ 0: match, index }) => [offsets[index], offsets[index + match.length]]);
}

function highlight(text, matches) {
  const cuts = [0, ...matches.flat(), text.length];
  const pieces = cuts.slice(1).map((end, number) => text.slice(cuts[number], end));
  return pieces.map((piece, number) => (number % 2 ? html("mark", {}, piece) : piece));
}
