# How a document's title, and the date that it states, are found. Patterns are regular expressions, and ignore letter case.

cover: 30          # the title is sought in so many chunks at the start
longest: 160       # characters in a line that may be a title though it is not styled as one
prose: 15          # words; a sentence of so many ends the cover
fewest_words: 3    # in a plain first line that is taken for the title

# What is stamped above a title or in front of it.
stamps:
  - '(\d{1,3}\s+)?(exhibit[\s.-]*|ex[.-]\s?)(no\.? ?)?(\(?\d[\w.()-]*|\(?\b[a-z]\)?(?![\w''’])[\d.()-]*)(\s?\(\w{1,4}\))*'
  - '(execution|executed|conformed|final|redacted|signature|signing) (copy|version)'
  - '(strictly |private (and|&) |privileged (and|&) |highly )?confidential( treatment( requested.*)?| (and|&) proprietary)?(?=\W*$|\s+(exhibit|execution))'
  - '(draft|copy|final|redacted|for immediate release|preprint|open access|(original|research|review) (article|paper)|গোপনীয়|খসড়া)(?=\W*$)'
  - '(page \d+( of \d+)?|arxiv:.*|(published as|under review as) a .*|https?://\S+|source: .*)$'
  - '(বিসমিল্লাহির|গণপ্রজাতন্ত্রী বাংলাদেশ সরকার$).*'
# A notice that parts were left out. It is neither a title nor the start of the text.
legend: '\b(omitted|redact\w+|excluded|confidential treatment|filed separately|have not been registered)\b'
# Headings of a part, which never name the whole.
parts: '(table of )?contents|abstract|recitals|witnesseth|background|preamble|(sheet|feuil|tabelle|hoja|foglio|slide) ?\d+|সূচিপত্র|সারসংক্ষেপ'
# A first line that opens a letter, a form or a remark, or is a letterhead.
no_title: '^(dear|hi|hello|hey|to|thanks?|প্রিয়|বরাবর|জনাব)\b|^(from|re|subject|date|ref|authors?|note|address|user|বিষয়|তারিখ) ?:|^\S+( \S+)?:( \S+){0,3}$|\b(i|we|you|my|our|please|আমি|আমরা)(?= )|\b(inc|ltd|limited|llc|plc|gmbh|corp|corporation|company)\.?$|[=@{}<>|\t]|https?:'

# A title that is broken after or before one of these goes on in the next line.
joining_words: [and, or, of, for, to, the, a, an, in, on, with, via, from, using, '&', ও, এবং]

# On the cover, the document's own date follows this.
date_label: '(date( of issue)?|dated|published|issued|(report|invoice|publication) date|তারিখ) ?[:ঃ]'

contract:
  # The words that name one. The same words after "this" show that a document is one.
  names: [agreement, contract, amendment, addendum, lease, sublease, licence, license, deed, indenture, guaranty, guarantee,
          memorandum of understanding, letter of intent, statement of work, term sheet, promissory note,
          terms (and conditions|of (service|use|sale)), 'চুক্তি(পত্র|নামা)?(র|টি|ের)?', সমঝোতা স্মারক, দলিল, অঙ্গীকারনামা]
  this: 'this|these|the [“"]|এই|অত্র'
  opening_within: 400  # chunks; a long list of contents may stand before the opening paragraph
  made: '\b(between|among(st)?|made|entered|dated|effective)\b|সম্পাদিত|স্বাক্ষরিত|মধ্যে'  # what that paragraph says
  amends: 'amendment|addendum|restated|সংশোধন'  # such a contract names an earlier one's date beside its own
  # A line of only such words belongs to the name below it.
  qualifiers: '((first|second|third|fourth|fifth|amended|restated|and|master|exclusive|non-?exclusive|mutual|form|of)\b ?)+'
  # What follows the name on its line.
  after_name: ',?\s+\(?((by and )?(between|among(st)?)|dated|made|effective|entered|table of contents|(?-i:This))\b.*|\s*\((the|this|hereinafter|[“"]).*'

# A filing with the US Securities and Exchange Commission is called after its company and its form.
filing:
  form: '\bform\s+(\d{1,2}-[a-z]{1,2}|[a-z]{1,2}-\d{1,2})(/a)?\b'
  under_company: '\(\s*exact name of (the )?(registrant|issuer)'
