# The note on each document: its kind, its authors or parties, and what is quoted from it.
# Patterns are regular expressions, and ignore letter case.

longest_quote: 600   # characters; a quotation is whole sentences, unless its first is longer than this
shortest_prose: 8    # words in a paragraph that may be quoted
opening: 60          # chunks at the start, in which a kind, authors and a first paragraph are sought

# A kind is told by the format, else as a filing, a paper or a contract, else by the title, else by a line's start.
by_format:
  mail: [eml, msg]
  spreadsheet: [xlsx, xlsm, xls, xlsb, ods, csv, tsv]
  slides: [pptx, ppt, odp]
by_title:  # the cue ends the title, or is followed by `after_cue`
  minutes: [minutes(?= of), '(meeting|board|committee) minutes', কার্যবিবরণী]
  agenda: [agenda, আলোচ্যসূচি]
  invoice: [invoice, চালান]
  receipt: [receipt, রসিদ, রশিদ]
  purchase order: [purchase order, ক্রয়াদেশ]
  certificate: [certificate, সনদ, সনদপত্র, প্রত্যয়নপত্র]
  press release: [press release, news release, 'reports .*results.*', প্রেস বিজ্ঞপ্তি, সংবাদ বিজ্ঞপ্তি]
  notice: [notice, circular, বিজ্ঞপ্তি, নোটিশ, প্রজ্ঞাপন, পরিপত্র]
  policy: ['(privacy|cookie|leave|travel|refund|security|insurance|use|retention) policy', code of conduct, নীতিমালা]
  memo: [memo, memorandum, অফিস আদেশ]
  proposal: [proposal, প্রস্তাবনা]
  report: [report, প্রতিবেদন]
  manual: [manual, handbook, guide, readme, নির্দেশিকা]
  CV: [curriculum vitae, résumé, জীবনবৃত্তান্ত]
after_cue: '\s*($|[:(#\d–—-]|(of|for|on|to|by|no)\b)'
by_line:
  letter: ['dear [^.!?]{2,40}[,:]$', বরাবর, 'বিনীত নিবেদন']
  press release: [for immediate release]
  report: ['(\w+ )?report (by|on|prepared)\b', 'this report\b', এই প্রতিবেদন]
abstract: 'abstract|সারসংক্ষেপ'  # what makes a paper

# What is quoted. `under` is a heading, or a label that opens a paragraph. `says` is found in a sentence.
# With both, a sentence under such a heading that has the `hint` is preferred. `only_that` quotes just the match.
# Of a kind's `lead` passages, the first that is found is its summary; all of its `more` are added.
passages:
  abstract: {under: 'abstract|সারসংক্ষেপ|সারাংশ'}
  summary: {under: '(executive |management )?summary|সারসংক্ষেপ|সারাংশ|নির্বাহী সারসংক্ষেপ'}
  business: {under: 'business( overview)?|description of business|the company'}
  event: {under: 'item \d\.\d\d\b.*'}
  overview: {under: '((business|company|executive) )?overview'}
  purpose: {says: '^(this (report|paper|document|study|guide|manual|policy|note|proposal|article)\b.{0,30}\b(describes|presents|examines|explains|sets out|summari[sz]es|reviews|covers|provides|proposes|outlines|assesses)|the (purpose|aim|objective) of this|এই (প্রতিবেদনে|গবেষণায়|প্রবন্ধে|নীতিমালার উদ্দেশ্য))'}
  conclusion: {under: '(summary and |discussion and )?conclusions?( and .{3,30})?|concluding remarks|recommendations?|উপসংহার|সুপারিশ(সমূহ|মালা)?'}
  period: {says: 'for the (fiscal year|quarterly period) ended:?\s+\w+ \d+, ?\d{4}|date of report[^:]{0,50}:\s*\w+ \d+, ?\d{4}', only_that: true}
  decision: {says: '\b(resolved|voted|decided|agreed) (that|to|\w+ to)\b|সিদ্ধান্ত (গৃহীত|হয়|নেওয়া)'}
  total: {says: '^(grand total|total( amount)?( due)?|(amount|balance) due|সর্বমোট)\W.*\d'}
  term:
    says: '^((section |article )?[\d.]+ )?(term\W+)?((unless|subject to|except)\b[^.]{0,150}, )?(this (\w+ )?(agreement|contract|lease)|the (initial )?term( of (this|the) (agreement|contract|lease))?|the lease)\W+(\([^)]{0,40}\) )?((shall|will) )?(commences?|begins?|starts?|runs?|continues?|remains?|expires?|be(come)? effective|be for|be in (full )?(force|effect)|is)\b[^;]{0,200}\b(until|through|years?|months?|anniversary|expire)\b|(চুক্তি|চুক্তিপত্র|ভাড়া)(র|ের)? মেয়াদ'
    hint: '^(?!.{0,40}[”"] (means|has the|shall (mean|have))|\W*(\S+ )?(if|in the event|upon|either)\b).*\b(term|agreement|contract|lease|tenancy|licen[cs]e)\b.*\b(commenc|begin|continu|expires?\b|remains? in|until|through \w+ \d|years?\b|months?\b)|বছর|মাস|পর্যন্ত'
    under: '(initial |agreement |contract )?(term|duration)( of (the |this )?\w+)?(\W+(and |& )?(termination|renewal).*)?|effective date\W+(and )?term|(চুক্তির )?মেয়াদ'
lead:
  paper: [abstract]
  filing: [business, event, overview]
  other: [summary, purpose]
more:
  contract: [term]
  paper: [conclusion]
  report: [conclusion]
  filing: [period]
  minutes: [decision]
  invoice: [total]

# Paragraphs that say nothing about the document.
boilerplate: 'all rights reserved|©|copyright \(?[c\d]|indicate by check|check the appropriate box|forward-looking|pursuant to (section|rule) \d|aggregate market value|spdx-license|intended recipient|^table of contents|^keywords?\b|\.{5}|সর্বস্বত্ব'
# The start of a mail that is mere courtesy.
courtesy: '(dear|hi|hello|hey|good (morning|afternoon|evening)|প্রিয়|জনাব)\b[^.!?]{0,40}[,:!.]?$|(many )?thanks?\b[^?]{0,50}$|(i )?hope (you|this|all)\b.*'

authors:
  label: '(authors?|(written|prepared|compiled|submitted) by|লেখক|প্রস্তুতকারী|প্রতিবেদক)\s*[:ঃ]\s*|((written|prepared|compiled) )?by (?=(?-i:[A-Z]))|\w+ (report|briefing|paper) by '
  not_names: 'universit|institut|department|school|college|laborator|research|cent(er|re)|academy|faculty|\b(inc|ltd|llc|labs?|group|team|member|ieee|your|anonymous|authors?|january|february|september|october|november|december)\b'
parties:
  before: '\b(between|among(st)?)\b:?'
  suffixes: [Inc, Incorporated, LLC, L\.L\.C, LLP, LP, L\.P, Ltd, Limited, Co, Corp, Corporation, PLC, GmbH, AG, S\.A, N\.V, B\.V, N\.A, Pty]
  label: '((first|second|third) party|landlord|tenant|(প্রথম|দ্বিতীয়|তৃতীয়|১ম|২য়|৩য়) পক্ষ)( ?\([^)]*\))?\s*[:ঃ]-?\s*(নাম ?[:ঃ] ?)?'
