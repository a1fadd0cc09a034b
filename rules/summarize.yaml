# The synopsis, the themes' labels and summaries, and how much of them the overview shows.

# By an estimate, with a margin below 600. Text is mostly words, on which tokenizers differ more.
overview_tokens: {json: 560, text: 490}
name_files_up_to: 40  # documents; in a pile this small, the overview names some files of each theme
longest_quote: 320    # characters; a longer sentence is cut, and ends in "…"

sentences: {synopsis: 5, theme: 3, document: 3}
subjects: {synopsis: 10, names: 6, theme: 8}
longest_label: 64  # characters

# A theme is named after folders that have this share of their documents in it, and make up this share of it.
folder_share: 0.5

# Or after a phrase that this share of its titles hold.
title_share: 0.3

# What joins the two subjects of a label, by the script of the second. Any other script gets a comma.
conjunctions: {en: and, bn: ও}

# A name made only of these words is no subject: they belong to the form of a document, not to its matter.
not_subjects:
  - hereto hereof herein hereby hereunder herewith hereafter hereinafter thereto thereof therein thereby thereunder
  - thereafter whereas whereof foregoing forth set pursuant accordance notwithstanding respect behalf extent event
  - limitation connection provision section subsection clause article exhibit schedule annex appendix paragraph
  - abstract introduction background conclusion discussion result method summary overview acknowledgement
  - acknowledgment reference bibliography figure fig table page chapter content supplementary et al doi isbn issn
  - arxiv preprint proceedings pp vol author copyright rights reserved ii iii iv
  - dear hi hello thanks thank regards sincerely wrote sent subject re fw fwd cc am pm utc gmt
  - doc document documentation file scan img untitled copy readme note working using
  - ভূমিকা উপসংহার সূচিপত্র অধ্যায় অনুচ্ছেদ পৃষ্ঠা পরিশিষ্ট সারণি চিত্র ক্রমিক নং স্মারক তারিখ স্বাক্ষর বিষয় জনাব মহোদয়

# A file with one of these names introduces its folder, or the whole pile.
front_pages: [index, readme, about, home, overview, introduction, _index]

# A title that this matches says nothing; the file's name serves instead.
empty_title: '(?i)untitled.*|:\w+: .*|microsoft (word|powerpoint|excel) - .*|(table of )?contents|introduction|overview|document\d*|presentation\d*|powerpoint presentation|(slide|sheet|page) ?\d*|united states|securities and exchange commission|(exhibit|annex|appendix|schedule) [\d.]+|execution (version|copy)|(strictly )?confidential|draft|.*\.(docx?|pdf|xlsx?|pptx?|indd|txt|rtf|tex|dvi|qxd)|[\W\d]*'

formats: {pdf: PDF, docx: Word, doc: Word, xlsx: spreadsheet, xls: spreadsheet, ods: spreadsheet, csv: table,
          pptx: slides, ppt: slides, odp: slides, html: HTML, markdown: Markdown, eml: mail, msg: mail, mbox: mail,
          rtf: RTF, rst: reStructuredText}
languages: {ar: Arabic, bn: Bengali, ca: Catalan, cs: Czech, da: Danish, de: German, el: Greek, en: English, es: Spanish,
            fa: Persian, fi: Finnish, fr: French, he: Hebrew, hi: Hindi, hu: Hungarian, hy: Armenian, id: Indonesian,
            it: Italian, ja: Japanese, ko: Korean, nl: Dutch, "no": Norwegian, pl: Polish, pt: Portuguese, ro: Romanian,
            ru: Russian, sv: Swedish, ta: Tamil, th: Thai, tr: Turkish, zh: Chinese}
