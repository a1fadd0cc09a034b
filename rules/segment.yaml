# How documents are cut into chunks.

longest_chunk: 3000     # characters; a longer block becomes several chunks, cut between sentences
longest_heading: 200    # a longer one is still a chunk, but is shortened in the heading paths
longest_header: 400     # the same for the header row that each row of a table carries

# A turn in a conversation starts with an optional time, a name (group 1) and a colon.
turn: '(?:\[?[\d:./, -]{4,22}(?:[AaPp][Mm])?\]?(?: -)? ?)?([^\W\da-z_][^\s:]{0,24}(?: [^\W\da-z_][^\s:]{0,24}){0,2})(?: \([^()]{1,30}\))?[:：]\s'
least_turns: 0.4        # the share of a document's blocks or lines that must be turns of recurring speakers

# In these formats, numbered clauses count as headings though they are typed as paragraphs. A PDF's reader finds its own.
typed_clauses: [text, markdown, docx, doc, odt, rtf, html]

# What a table's rows carry besides their header. The patterns ignore case, and UNIT in one stands for `unit`.
captions:
  longest_line: 100  # characters; a longer paragraph above a table is prose, not a label
  longest_part: 160  # a longer line of a caption loses its middle
  unit: '\b(?:in|en|em)\s+(?:\S{1,8}\s+){0,2}?(?:thousands?|millions?|billions?|lakhs?|crores?|milliers|milliards|miles de|millones|milhares|milhões|tausend|tsd|millionen|mio|mrd|percent|per cent)\b|(?<![\d.,])(?<!\d )(?:[$£€¥₹৳]|\b(?:USD|EUR|GBP|BDT|INR|Tk|Rs)\.?)\s?(?:[''’]?000s?|k|mn?|mm|bn|thousands?|millions?|billions?|lakhs?|crores?)\b|\([''’]?000s?(?: omitted)?\)|\((?:thousands|millions|billions)\b|\b(?:thousands|millions|billions) of (?:\S+ )?(?:dollars|pounds|euros)|\bT(?:EUR|€)|\b(?:amounts|figures|values|prices) (?:are )?in [^\s.]+|\bunits?: ?\S+|\(in [^()\d]{1,25}\)|(?:হাজার|লাখ|লক্ষ|কোটি) টাকায়|单位[:：]|単位[:：]|\b(?:тыс|млн|млрд)\.? руб'
  unit_in_brackets: '\([^()]*UNIT[^()]*\)'
  # A line that only states a unit, and a statement that holds for all the tables after it.
  unit_line: '^(?=.{0,140}$)\W*(?:[^\s\d]+\s+){0,4}?UNIT\D*$'
  unit_everywhere: '(?:\btabular|\ball (?:\w+ )?(?:amounts|figures)|\bunless otherwise \w+,|\bin (?:the|all) tables)[^.]{0,100}?UNIT[^.]{0,80}'
  title: '^\W*(?:table|tab\.|tabelle|tableau|tabla|tabela|таблица|সারণি|表)\s*[A-Z]?[\d.-]*\d(?:\s*[:.—–-]|\s+(?-i:[A-Z])|$)'
  introduces: '[:：]\s*$|\b(?:following|below|as follows|table)\b'
  # A cell that only names a period.
  period: '^(?:(?:(?:for|the|as|of|at|fiscal|years?|quarters?|months?|weeks?|three|six|nine|twelve|end(?:ed|ing)|FY|[QH][1-4]|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?|\d\d?,?)\s){0,10}(?:FY)?(?:19|20)\d\d(?:[/–]\d\d)?):?$'
  ends_group: '^\W*(?:total|subtotal|net (?:cash|increase|decrease|change)|\|)'
  page_turn: '^(?:\W*(?:page )?\d{1,3}\W*|table of contents|.{0,100}\bcont(?:inued|[''’]?d)\W*)$'  # may stand inside a table
