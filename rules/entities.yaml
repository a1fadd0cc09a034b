# How extract finds names, concepts, amounts and identifiers. english.yaml and names.yaml hold the long lists.
extensible: [known, identifiers, currencies]

# Your own names. They are found in any letter case and any script, and overrule everything else:
#   Harbour Board: {type: organization, aliases: [HB, the Board]}
known: {}

# Never an entity, in any letter case.
ignore: []

# Below, each list item holds several words, parted by spaces.

# Before a person's name, and no part of it.
honorifics: [Mr Mrs Ms Miss Mx Dr Prof]  # with a bare surname, these tell people apart
titles:
  - Professor Sir Dame Lord Lady Madam Rev Reverend Father Pastor Rabbi Imam Bishop Archbishop
  - Cardinal Pope King Queen Prince Princess Emperor Empress Sultan Sheikh President Chancellor Minister Premier Governor
  - Gov Senator Sen Rep Representative Congressman Congresswoman Mayor Ambassador Secretary Commissioner Judge Justice
  - Chairman Chairwoman Chair Director Manager Officer CEO CFO CTO Coach Captain Capt Colonel Col General Gen Admiral
  - Lieutenant Lt Major Maj Sergeant Sgt Commander Marshal Inspector Detective Uncle Aunt Engr Hon
name_suffixes: [Jr Sr II III IV]

# Lower-case words that stand within a name.
particles: [de del della di da do dos du la le van von der den ter bin ibn al el y upon am]

# A word that gives the type of the name that it ends, or that it heads before "of".
heads:
  organization:
    - Academy Administration Agency Airlines Airways Alliance Army Assembly Associates Association Authority Band Bank
    - Battalion Board Brigade Brothers Bureau Cabinet Capital Center Centre Chamber Church Clinic Club Coalition College
    - Commission Committee Communications Company Conference Congress Consortium Consulting Cooperative Corps Council Court
    - Department Directorate Division Electric Electronics Embassy Energy Enterprises Entertainment Exchange FC Faculty
    - Federation Films Fleet Force Forces Foundation Fund Government Group Guard Guild Holdings Hospital Industries Institute
    - Institution Instruments Insurance International Journal Laboratories Laboratory Labs League Library Logistics Media
    - Ministry Motors Movement Museum Navy Network Networks News Office Orchestra Organisation Organization Parliament
    - Partners Partnership Party Pictures Police Press Productions Railroad Railway Records Regiment Resorts School Secretariat
    - Semiconductor Senate Services Shipping Society Software Solutions Squadron Studio Studios Systems Team Technologies
    - Times Tribunal Trust Union University Ventures Works
  place:
    - Abbey Airport Arena Ave Avenue Basin Bay Beach Blvd Borough Boulevard Bridge Building Canal Canyon Cape Castle
    - Cathedral Cemetery City Coast County Creek Dam Desert District Drive Empire Falls Forest Garden Gardens Gulf Hall Harbor
    - Harbour Heights Highway Hill Hills Hotel Island Islands Isle Kingdom Lake Lane Market Mountain Mountains Municipality
    - Ocean Palace Parish Park Peninsula Pier Plain Plateau Plaza Prefecture Province Quay Rd Region Republic Ridge River Road
    - Sea Springs Square St Stadium State Station Strait Street Temple Territory Theater Theatre Tower Town Township Upazila
    - Valley Village Wharf
  other:
    - Accord Act Age Agreement Amendment Award Awards Battle Book Championship Championships Charter Code Constitution
    - Convention Cup Day Declaration Edition Festival Games Hurricane History Law License Medal Olympics Order Plan Policy
    - Prize Program Programme Project Protocol Report Revolution Series Show Siege Standard Statute Story Tour Treaty Trophy War
# Heads that, after a single word, mostly say how something is arranged: "File Organization".
weak_heads: [Organisation Organization]
# Names that end in a head, yet are as often goods or a role in a contract. They need a legal form or a cue.
no_organization: '(?: (?:Software|Services|Instruments|Media|Insurance)|(?:ing|ed|Third|Other) Party)$'
# A letter after one of these is no initial: "Exhibit B. Payment is due".
lettered: [Annex Appendix Article Attachment Class Clause Exhibit Figure Group Item Part Phase Schedule Section Series Table Type]
# A word that makes a place of the name that it begins.
place_openers: [Cape Fort Lake Mount Mt Port River San Santa Los Las North South East West Northern Southern Eastern Western]
# Heads, beside those above, that take "of" and stay one name: "Duke of York".
heads_before_of:
  - Baron Count Countess Duchess Duke Earl House King Lord Prince Princess Queen States Bachelor Master Doctor Secretary
# "Acme" is short for "Acme Shipping", but "Leeds" is not short for "Leeds University".
named_after_places:
  - University College School Council Hospital Museum Police Library Church FC Railway Railroad Times News
  - Agency Assembly Authority Board Commission Committee Court Department Government Office Parliament
# A company is the same with or without these.
legal_forms: [Inc Incorporated Corp Corporation Co Ltd Limited LLC LLP LP PLLC PLC plc GmbH AG SA NV BV AB Pty Pte Bhd Oy Oyj SpA SARL]
# Their full stop does not end a name.
abbreviations: [Mr Mrs Ms Mx Dr Prof Rev Gov Sen Rep Capt Col Gen Lt Maj Sgt Hon Engr Md St Mt Ft Jr Sr Inc Corp Co Bros]

# Written with a capital, yet not names.
calendar:
  - Monday Tuesday Wednesday Thursday Friday Saturday Sunday Mon Tue Tues Wed Thu Thur Thurs Fri Sat Sun January February
  - March April May June July August September October November December Jan Feb Mar Apr Jun Jul Aug Sep Sept Oct Nov Dec
  - AM PM AD BC BCE CE GMT UTC EST EDT CST CDT PST PDT CET
# Capitals that abbreviate an everyday word.
plain_abbreviations:
  - TV CD DVD PC ID IT HR PR QA FAQ PDF URL CEO CFO CTO COO VP MP PhD BA MA BS MBA EP LP DJ GPS SMS DIY TBD TODO NB NA
  - KB MB GB TB KiB MiB GiB Hz kHz MHz GHz USD EUR GBP BDT INR JPY Tk Rs No Nos Vol Fig Tel Fax Ext Ph Dept Attn

# The words around a name that suggest its type. Regular expressions.
# `actor` is no type: in English, unknown words with capitals need it to be a person, or they may be a product.
cues:
  before:
    place: \b(?:in|near|throughout|across|(?:city|town|village|state|province|north|south|east|west) of|moved to) $
    organization: '\b(?:[Ww]ork(?:s|ed)? (?:at|for)|joined|company|firm|acquired|(?:subsidiary|CEO|CTO) of|(?:[Vv]endor|[Ss]upplier|[Ee]mployer):?|(?:[Oo]ur|[Nn]ew) (?:client|customer|competitor),?|(?:[Ii]nvoice|[Qq]uote|[Cc]ontract|[Pp]ayment|[Ss]igned) (?:from|with)) $'
    person: '\b(?:(?:written|signed|led) by|married|[Dd]ear|[Hh]i|[Hh]ey|[Tt]hanks,?|son|daughter|wife|husband|brother|sister|friend|colleague|author|[Mm]et(?: with)?|(?:[Ss]poke|[Tt]alked) (?:to|with)|(?:[Mm]eeting|[Cc]all|[Pp]aired|[Ll]unch|1:1) with) $'
    actor: (?:\b(?:with|by|from|to|for|and|[Aa]sk|[Tt]ell|[Cc]all|[Ee]mail|[Pp]ing)(?:ed)?|,) $
  after:
    person: ',? (?:said|says|wrote|told|asked|replied|approved|wants|prefers|suggested|married|died|was born|who|and (?:his|her))\b| ?\( ?(?:born|née)\b| <[^ <>]+@'
    organization: '(?:,| is| was) an? (?:[\w-]+ ){0,4}(?:company|corporation|partnership|subsidiary|firm|club|team|school|university|bank|party|organi[sz]ation|manufacturer|retailer)\b'
    place: ' (?:is|was) an? (?:[\w-]+ ){0,3}(?:city|town|village|country|river|island|municipality|county|district|region|suburb|mountain|lake)\b'
    other: '[^.]{0,40}? (?:is|was) (?:an?|the) (?:[\w-]+ ){0,5}(?:book|film|song|game|product|program|tool|standard|law)\b'
    actor: '[''’]s\b|,? (?:\w+ed|and|is|was|has|had|will|owns)\b'

# A name from a program, such as TaskRunner. No relation makes a person of it, nor a heading an organization.
code_name: \b(?!(?:Ma?c|D[aeiu]|L[aeo]|Van|Fitz)[A-Z][a-z]+\b)[A-Z]+[a-z]+[A-Z]

# Languages that write every noun with a capital.
capitalised_nouns: [de]

longest_name: 8  # words; a longer run of capitals is a title or a list

# Of a document's table rows, an even sample of this many is read for entities. Its short tables are read whole
# first. Every row stays searchable, and `entity` and the synopsis say that rows were passed by.
most_rows: 10000

concepts:
  longest: 3  # words
  least: 14  # kept for a document, and
  per_100_words: 1.0  # this many more,
  most: 400  # up to this many. Every word stays searchable whatever these say
  # Beside each language's stop words, these end a concept.
  breaks:
    - 的 了 是 在 和 与 與 或 及 也 都 就 而 把 被 对 對 从 從 这 這 那 个 個 们 們 我 你 您 他 她 它 不 有 为 為 以 将 將 会 會 可 要 一 些 其 之 于 於 到 如 果 但 并 並 请 請 中 上 下 时 時 来 來 使 所 该 該 此 等 每 已 很
    - হ্যাঁ হ্যা হাঁ জানি জানা জানিনা বলেন বলে বলা বলুন বলেছেন জানান করুন লিখুন দিন দেন দেয় দেওয়া দেয়া দিতে নিয়ে নিতে নেওয়া নেয়া যেতে গিয়ে পারে পারেন
    - হলে হওয়া হওয়ার হইবে হইবেনা করিতে করিয়া করলে করেনি করবেন থাকা থাকলে থাকবে থাকতে যাবে পাওয়া পায় রাখা রাখতে দেখা দেখুন আসে নেন চলে যান তোলা গড়ে
    - অন্য অন্যান্য বিভিন্ন নতুন বড় ছোট বেশি কম অনেক প্রায় শুধু সহ গত আগে পরে পর উপর ওপর নিচে নিচের এক দুই তিন চার পাঁচ প্রথম দ্বিতীয় তৃতীয় শেষ জন টি বার নং
    - ক্ষেত্রে বিষয়ে মাধ্যমে অনুযায়ী সম্পর্কে কারণে লক্ষ্যে ভাবে মতো মত যেমন ইত্যাদি প্রযোজ্য নির্দিষ্ট উল্লেখ প্রয়োজনীয় প্রয়োজন সংশ্লিষ্ট প্রতিটি প্রত্যেক নিজ আজ বর্তমান বর্তমানে
    - সময় বছর বছরের সালে সালের সাল মাস তারিখ নাম কথা কাজ ধরনের ধরণের প্রদান গ্রহণ ব্যবহার ব্যবস্থা শুরু হাজার লাখ কোটি টাকা শতাংশ মোট প্রশ্ন উত্তর

# A sign or a word, and the code that an amount is normalised to: "$1.2 million" is "1200000 USD".
currencies:
  {$: USD, US$: USD, USD: USD, dollars: USD, €: EUR, EUR: EUR, euros: EUR, £: GBP, GBP: GBP, ¥: JPY, JPY: JPY, yen: JPY,
   ₹: INR, INR: INR, Rs: INR, rupees: INR, ৳: BDT, BDT: BDT, Tk: BDT, taka: BDT, টাকা: BDT, ডলার: USD, CHF: CHF, A$: AUD,
   AUD: AUD, C$: CAD, CAD: CAD, CNY: CNY, RMB: CNY, yuan: CNY, "%": "%", percent: "%", per cent: "%", শতাংশ: "%"}
# Powers of ten.
scales: {thousand: 3, k: 3, K: 3, lakh: 5, million: 6, m: 6, M: 6, mn: 6, crore: 7, billion: 9, bn: 9, B: 9, trillion: 12,
         হাজার: 3, লাখ: 5, লক্ষ: 5, মিলিয়ন: 6, কোটি: 7, বিলিয়ন: 9}

# `pattern` is tried on the sentences that hold a match of `with`, a pattern that is quick to find;
# leave `with` out to try it on all of them.
# `fold` normalises a match: lower, upper, or digits (which keeps a leading + too).
identifiers:
  email: {with: "@", pattern: '(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,6}', fold: lower}
  url: {with: "://", pattern: '\bhttps?://[^\s<>"`)\]]{3,300}(?<![.,;:!?''])'}
  doi: {with: '10\.\d{4}', pattern: '(?<![\w/])10\.\d{4,9}/[^\s<>"]{1,100}(?<![.,;:)])', fold: lower}
  isbn: {with: ISBN, pattern: 'ISBN(?:-1[03])?:? ?\d[\d-]{8,15}[\dX]', fold: upper}
  phone: {with: '\+\d', pattern: '\+(?<![\w+]\+)\d{1,3}(?:[ -]?\(?\d{2,5}\)?){2,5}(?<=\d{3})(?!\d)', fold: digits}
  reference: {with: '-\d{3}', pattern: '[A-Z](?<![\w-].)[A-Z]{1,9}-\d{3,10}(?:-\d{1,10}){0,3}(?![\w-])'}  # INV-2024-017

day_first: true  # 03/04/2021 is the 3rd of April; 04/25/2021 settles itself
