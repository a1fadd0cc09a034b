# What the text tools know about languages, by ISO 639-1 code. Bengali's words are in bengali.yaml.
# Each line of a word list holds any number of words, with spaces between them.

extensible: [stemmers, stop_words, irregular, scripts]

longest_sentence: 500    # characters; a longer one is broken at a pause
least_stop_words: 0.06   # the share of a text's words that must be a language's stop words to be taken for it

# A full stop after one of these ends no sentence.
abbreviations:
  - mr mrs ms dr prof st mt ft jr sr rev hon gen col capt lt sgt maj gov sen rep pres md mohd messrs
  - no nos vol vols pp fig figs eq sec art ch para ed eds ref vs cf al approx ca est dept ave blvd rd tel
  - jan feb mar apr jun jul aug sep sept oct nov dec ph.d bros rs tk
  - bzw nr vgl sog ggf usw abs hr fr mme mlle sra srta dra sig dott ул им см стр тыс млн ডা মো মি মোসা डॉ

# The language that is assumed for a script (as ranges of code points) unless stop words show another.
# Every other script counts as Latin, and is assumed to be English.
scripts:
  el: [[0x370, 0x3FF], [0x1F00, 0x1FFF]]
  ru: [[0x400, 0x52F]]
  hy: [[0x530, 0x58F]]
  he: [[0x590, 0x5FF]]
  ar: [[0x600, 0x77F]]
  hi: [[0x900, 0x97F]]
  bn: [[0x980, 0x9FF]]
  ta: [[0xB80, 0xBFF]]
  th: [[0xE00, 0xE7F]]
  ja: [[0x3040, 0x30FF]]
  zh: [[0x3400, 0x9FFF], [0x20000, 0x3FFFF]]
  ko: [[0xAC00, 0xD7AF]]

# Snowball's name for each language.
stemmers: {
  ar: arabic, ca: catalan, cs: czech, da: danish, de: german, el: greek, en: english, eo: esperanto,
  es: spanish, et: estonian, eu: basque, fa: persian, fi: finnish, fr: french, ga: irish, hi: hindi,
  hu: hungarian, hy: armenian, id: indonesian, it: italian, lt: lithuanian, ne: nepali, nl: dutch,
  "no": norwegian, pl: polish, pt: portuguese, ro: romanian, ru: russian, sr: serbian, st: sesotho,
  sv: swedish, ta: tamil, tr: turkish, yi: yiddish,
}

# Forms that no stemmer joins. Commas separate the groups; the first word of each stands for the others.
irregular:
  en:
    - arise arose arisen, awake awoke, beat beaten, become became, begin began begun, bend bent, bite bitten
    - bleed bled, blow blew blown, break broke broken, breed bred, bring brought, build built, burn burnt
    - buy bought, catch caught, choose chose chosen, come came, deal dealt, dig dug, draw drew drawn
    - dream dreamt, drink drank drunk, drive drove driven, eat ate eaten, fall fell fallen, feed fed, feel felt
    - fight fought, flee fled, fly flew flown, forbid forbade forbidden, forget forgot forgotten
    - forgive forgave forgiven, freeze froze frozen, get got gotten, give gave given, go went gone goes
    - grow grew grown, hang hung, hear heard, hide hid hidden, hold held, keep kept, know knew known, lay laid
    - lead led, learn learnt, leave left, lend lent, lose lost, make made, mean meant, meet met
    - overcome overcame, oversee oversaw overseen, pay paid, rebuild rebuilt, ride rode ridden, ring rang
    - rise risen, run ran, say said, see saw seen, seek sought, sell sold, send sent, shake shook shaken
    - shoot shot, show shown, shrink shrank shrunk, sing sang sung, sink sank sunk, sit sat, sleep slept
    - speak spoke spoken, spend spent, spin spun, stand stood, steal stole stolen, stick stuck, strike struck
    - swear swore sworn, sweep swept, swim swam swum, take took taken, teach taught, tear tore torn, tell told
    - think thought, throw threw thrown, undergo underwent undergone, understand understood
    - undertake undertook undertaken, wake woke woken, wear wore worn, win won, withdraw withdrew withdrawn
    - write wrote written, child children, man men, woman women, foot feet, tooth teeth, mouse mice, wife wives
    - knife knives, wolf wolves, half halves, shelf shelves, index indices, matrix matrices, vertex vertices
    - analysis analyses, crisis crises, thesis theses, criterion criteria, phenomenon phenomena, radius radii
    - color colour colours, favorite favourite favourites fave faves fav, center centre centres, labor labour
    - theater theatre theatres, meter metre metres, kilometer kilometre kilometres, defense defence, gray grey
    - license licence licences, program programme programmes, behavior behaviour behaviours, honor honour
    - neighbor neighbour neighbours, harbor harbour, organization organisation organisations, catalog catalogue

# Words that say nothing about a subject, question words among them. They also tell languages apart.
stop_words:
  en:
    - the a an and or but nor if then else so as than that this these those there here of in on at to for from
    - by with without within into onto upon about above below over under between among through during before
    - after against across along around up down out off again also too very just only not no yes such both each
    - either neither any some all other another more most much many few own same i me my mine myself we us our
    - ours ourselves you your yours yourself he him his himself she her hers herself it its itself they them
    - their theirs themselves who whom whose which what when where why how whether while because until since
    - although though however thus therefore am is are was were be been being have has had having do does did
    - doing done will would shall should can could may might must cannot s t d m ll re ve don doesn didn isn
    - aren wasn weren hasn haven hadn wouldn couldn shouldn ever yet via per etc please
  ar:
    - في من إلى على عن مع أن إن أو ثم لا لم لن ما ماذا متى أين كيف لماذا كم هل أي هو هي هم هذا هذه ذلك تلك
    - الذي التي الذين كان كانت يكون تكون قد كل بعض بين بعد قبل عند حتى إذا لكن و به بها له لها فيه فيها تم يتم
    - ماهو ماهي بماذا لمن مما عندما حيث خلال أثناء حول منذ لدى عليه عليها منه منها أنه أنها وفي ومن وهو وهي غير يمكن كانوا
  ca:
    - el la els les un una i o de del dels al als a en amb per que què qui quan on com quin quina és són era
    - va van ha han no més però també aquest aquesta això seu seva hi ho es
  cs:
    - a i v ve na se si je jsou byl byla bylo být s z ze do o k pro po od za že to ten který která které jako
    - ale nebo také jak kdo co kde kdy proč kolik jaký jeho při
  da:
    - og i at det en et den til er som på de med han hun af for ikke der var sig men har om vi jeg fra blev
    - eller efter også kan skal hvad hvem hvor hvornår hvordan hvorfor hvilken nogle meget
  de:
    - der die das den dem des ein eine einer eines einem einen und oder aber wenn als dass daß ob weil in im an
    - am auf aus bei beim mit nach von vom zu zum zur für über unter durch gegen ohne um vor zwischen ist sind
    - war waren sein seine seiner seinen wird werden wurde wurden worden hat haben hatte hatten kann können
    - konnte soll muss ich du er sie es wir ihr ihre ihrer sich man nicht kein keine auch noch nur so sehr diese
    - dieser dieses diesem wer wen wem wessen was wann wo warum wie viele viel welche welcher welches welchem
    - welchen wofür womit wodurch worauf woher wozu worum worin woran woraus wovon wobei wohin weshalb wieso gibt gab
    - diesen jene jeder jede alle allem anderen andere einige etwas mehr meisten dann dort hier bis seit während wegen
    - laut neben außer ins ab da damit dabei dazu ihm ihn ihren ihrem ihnen seinem seines deren dessen denen gewesen
    - würde würden könnte konnten müssen musste sollte sollen wäre heißt hieß lautet
  el:
    - ο η το οι τα του της των τον την και ή να θα με σε στο στη στην στον από για που δεν είναι ήταν ένα μια
    - αυτό αλλά ως τι ποιος ποια ποιο πότε πού πώς γιατί πόσο
  eo: [la kaj de en al estas estis ne ke por kun sur el mi li ŝi ĝi ili tiu tio sed aŭ kiu kio kie kiam kiel kial]
  es:
    - el la los las lo un una unos unas y e o u pero si que de del al a en con por para sin sobre entre desde
    - hasta durante según es son era eran fue fueron ser sido está están estaba ha han había hay tiene tienen
    - se su sus le les me mi yo él ella ellos este esta estos estas ese esa eso no más muy también como cuando
    - donde qué quién quiénes cuál cuáles cuándo dónde cómo cuánto cuánta cuántos cuántas
  et: [ja on ei et see oli ka kui aga või ning oma ta nad mis kes kus millal kuidas miks mida selle siis veel kas]
  eu: [eta da dira zen ziren ez bat du dute zuen ere edo baina hau hori bere zer nor non noiz nola zergatik zein]
  fa: [و در به از که این را با است برای آن یک بود شد شده می ها های هم تا یا اما چه کجا کی چرا چگونه چند کدام]
  fi:
    - ja on ei että se oli ovat olivat ole hän he mutta tai kun kuin myös joka jotka sen tämä ne niin jos sekä
    - mukaan kanssa mikä mitä kuka missä milloin miten miksi kuinka
  fr:
    - le la les l un une des du de d et ou mais si que qu qui dont à au aux en dans sur sous par pour avec sans
    - entre est sont était étaient été être a ont avait il elle ils elles on nous vous je se s ce c cet cette ces
    - son sa ses leur leurs ne n pas plus aussi y t quel quelle quels quelles quoi quand où comment pourquoi combien
  ga: [an na agus is tá bhí ar ag le do sa go ní sé sí siad seo sin ach nó mar cad cé cá cathain conas atá]
  he: [של את על עם הוא היא הם זה זאת לא כי אם או גם כל היה מה מי איפה מתי איך למה כמה]
  hi:
    - का की के को में से पर ने और या है हैं था थी थे हो होता होती होते हुआ हुई हुए एक यह वह ये वे इस उस इन उन जो
    - कि भी ही तो नहीं लिए साथ द्वारा किया किए गया गई गए करने करता करते कर जाता जाती क्या कौन कब कहाँ क्यों कैसे
    - किस किसने किसके किसे किसका किसकी कितने कितना कितनी सा सी
  hu: [a az egy és vagy de hogy nem is van volt meg ez azt mint csak már még el ki mi hol mikor hogyan miért melyik]
  hy: [և ու է են էր էին որ այս այդ այն մի ի համար հետ կամ բայց չի ինչ ով որտեղ երբ ինչպես ինչու]
  id:
    - yang dan di ke dari ini itu dengan untuk pada adalah dalam tidak akan atau juga oleh sebagai ada telah
    - sudah mereka ia apa apakah siapa kapan mana bagaimana mengapa berapa
  it:
    - il lo la i gli le l un uno una e ed o ma se che di del dello della dei degli delle dell a al alla ai alle
    - da dal dalla in nel nella nei con su sul per tra è sono era essere ha hanno si ci non più anche questo
    - questa suo sua come chi cosa quale quali quando dove perché quanto quanti
  ja: [の は が を に で と も か な へ や た だ て し い る す です ます した ある いる 何 誰 どこ いつ なぜ どの すか]
  ko: [은 는 이 가 을 를 의 에 와 과 로 다 까 요 무엇 누구 언제 어디]
  lt: [ir yra buvo kad su į iš ar bet tai jis ji jie kaip ne apie nuo iki po kas kur kada kodėl kiek kuris]
  ne: [र छ छन् हो थियो पनि यो त्यो मा को का ले लाई बाट लागि भएको गरेको गर्न तथा के कहाँ कहिले किन कसरी कति]
  nl:
    - de het een en of maar als dat die dit deze van in op aan met voor door naar bij uit om te is zijn was waren
    - wordt worden werd heeft hebben ik je hij zij ze we er niet ook nog wie wat waar wanneer hoe waarom welke hoeveel
  "no":
    - og i å det en et ei den til er som på de med han hun av for ikke der var seg men har om vi jeg fra ble
    - eller etter også kan skal hva hvem hvor når hvordan hvorfor hvilken noen mye
  pl:
    - i w we z ze na do o od po za przez dla się nie to jest są był była było że a ale lub oraz jak czy który
    - która które jego co kto gdzie kiedy dlaczego ile jaki
  pt:
    - o a os as um uma e ou mas se que de do da dos das em no na nos nas ao à por pelo pela para com sem é são
    - era foi foram ser está tem há ele ela eles seu sua este esta isso não mais também como quem qual quais
    - quando onde quanto quantos
  ro:
    - și şi în de la cu pe din un o a al ale este sunt era fost au se să că nu mai care pentru prin sau dar
    - acest această ce cine unde când cum cât
  ru:
    - и в во не на с со к по из у о об от до за для при под над а но или что как это этот эта эти этого то тот
    - он она оно они его ее их ему мы вы я был была было были быть есть является бы же ли так также уже только
    - который которая которые которых кто кого кому кем чем чего где когда куда почему зачем сколько какой какая
    - какое какие каком какого каких какую каким каков какова каково
    - каковы какому какими откуда чей чья после перед между через без чтобы если этом этой этих них нее него свой свои
    - своей своих все всех другие других может могут будет ещё
  sr: [i u je su na se da za od sa iz koji koja koje kao ali ili bio bila nije što šta ko gde kada kako zašto koliko]
  st: [le ka ho ea ya ba ke hore tsa sa ha e ne mme empa kapa bona hae eng mang kae neng joang]
  sv:
    - och i att det en ett den till är som på de med han hon av för inte där var sig men har om vi jag från blev
    - eller efter också kan ska vad vem när hur varför vilken vilka
  ta: [ஒரு மற்றும் இந்த அந்த இது அது என்று என உள்ள உள்ளது ஆகும் அவர் அல்லது என்ன யார் எங்கே எப்போது ஏன் எப்படி எந்த]
  th: [ที่]
  tr: [ve bir bu şu o da de ile için gibi ama veya çok daha en olan olarak ise ki mi mı ne kim nerede nasıl neden hangi kaç]
  uk: [і й у в на з із до за що як це не та але або він вона вони його був була було є від для хто де коли чому який]
  vi: [và của là có các những được trong cho không một này với đã để khi ở gì ai đâu nào sao]
  yi: [און די דער דאס איז אין פון מיט צו א ניט ער זי זיי אויף וואס ווער ווען]
  zh: [的 了 是 在 和 与 及 或 有 被 把 这 那 吗 呢 什 么 什么 谁 哪 哪个 哪些 哪里 多少 如何 怎么 为什 何时 是什 是谁 是哪 在哪]
