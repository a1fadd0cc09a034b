# Everyday words, from which the detector learns what each language looks like, letter by letter.
# `frequent` words fill about a third of any text; `other` words are a sample of the rest.

bengali:
  frequent: >-
    ও এবং বা না এ এই সে যে যা তা কি কী কে এর তার যার আর এক একটি কোন কোনো সব সকল থেকে জন্য করে করা করতে
    করার করেন হয় হবে হতে হয়ে হয়েছে হলে হল হলো ছিল আছে নেই নাই আমি আমার আমরা আমাদের আপনি আপনার তুমি তিনি
    তারা তাদের মধ্যে সাথে সঙ্গে পর পরে উপর দিয়ে নিয়ে মাধ্যমে প্রতি কিন্তু তবে যদি তাই নং নাম তারিখ টাকা টি জন
    মোট সময় দিন কাজ বছর বাংলাদেশ বাংলা ঢাকা সরকার মোঃ হ্যাঁ অন্যান্য যায় পারে কত কথা বলে
  other: >-
    অংশ অক্টোবর অক্ষর অগ্রগতি অঙ্গ অঞ্চল অতএব অতি অতিরিক্ত অতীত অত্যন্ত অত্র অথচ অথবা অধিক অধিকার অধিদপ্তর অধীন
    অধ্যক্ষ অধ্যাপক অধ্যায় অনুগ্রহ অনুচ্ছেদ অনুমতি অনুমোদন অনুযায়ী অনুরোধ অনুষ্ঠান অনুসারে অনেক অন্তর্ভুক্ত অন্ধকার অন্য
    অপর অপরাধ অপেক্ষা অফিস অফিসার অবশ্যই অবস্থা অবস্থিত অভাব অভিজ্ঞতা অভিযোগ অর্জন অর্থ অর্থনীতি অর্থাৎ অল্প অসুস্থ
    আইন আইনের আকাশ আক্রান্ত আগস্ট আগামী আগুন আগে আজ আট আদালত আদেশ আধুনিক আনন্দ আন্দোলন আপনাকে আপনাদের আবার
    আবেদন আব্দুল আম আমাকে আয় আয়োজন আরও আরো আর্থিক আলম আলী আলো আলোচনা আশা আসে আসা আহমেদ আক্তার ইউনিয়ন ইংরেজি
    ইচ্ছা ইতিহাস ইত্যাদি ইসলাম ইহা ঈদ উক্ত উচিত উচ্চ উঠে উৎপাদন উৎস উত্তর উদাহরণ উদ্দিন উদ্দেশ্য উদ্যোগ উন্নত উন্নয়ন
    উপজেলা উপযুক্ত উপরে উপস্থিত উপায় উভয় উল্লেখ ঋণ একই একজন একটা একটু একে এখন এখানে এগিয়ে এছাড়া এটা এটি এত এতে
    এপ্রিল এবার এমন এরপর এলাকা এলাকায় এসব এসে ঐ ঐতিহ্য ওই ওজন ওপর ওয়ার্ড ওরা ওষুধ ঔষধ কখন কখনো কঠিন কপি কবি কবিতা
    কবে কম কমিটি কমিশন কম্পিউটার কয়েক কর করছে করব করবে করবেন করলে করি করিতে করিয়া করিবে করুন করেছে করেছেন করো কর্তৃক
    কর্তৃপক্ষ কর্মকর্তা কর্মচারী কর্মসূচি কলম কলেজ কল্যাণ কষ্ট কাগজ কাছে কাজের কাপড় কার কারণ কারণে কারো কার্যক্রম কার্যালয়
    কাল কিংবা কিছু কিনা কিভাবে কুমিল্লা কৃষক কৃষি কেউ কেন কেন্দ্র কেবল কেমন কোটি কোড কোথায় কোম্পানি কৌশল ক্রম ক্রমিক
    ক্রয় ক্লাস ক্ষতি ক্ষমতা ক্ষুদ্র ক্ষেত্রে খবর খরচ খাত খাতুন খাদ্য খান খাবার খাওয়া খারাপ খুব খুলনা খেলা খোলা গঠন গড়ে
    গণপ্রজাতন্ত্রী গণিত গত গতি গবেষণা গভীর গরম গল্প গাছ গাড়ি গান গিয়ে গুরুত্বপূর্ণ গেছে গেল গ্যাস গ্রন্থ গ্রহণ গ্রাম গ্রামের
    ঘটনা ঘণ্টা ঘর ঘরে ঘুম ঘোষণা চট্টগ্রাম চলতি চলে চা চাই চাকরি চাঁদ চান চায় চার চাল চালু চাষ চাহিদা চিকিৎসা চিঠি চিত্র
    চিন্তা চুক্তি চেয়ারম্যান চেয়ে চেষ্টা চোখ চৌধুরী ছবি ছয় ছাড়া ছাত্র ছাত্রী ছিলেন ছুটি ছেলে ছোট জনগণ জনসংখ্যা জনাব জন্ম
    জমা জমি জল জাতি জাতীয় জানা জানান জানি জানুয়ারি জায়গা জীবন জীবনের জুন জুলাই জেলা জ্ঞান ঝড় ঝুঁকি টাকার টেবিল ঠিক
    ঠিকানা ডাক ডাক্তার ডান ডিসেম্বর ঢাকায় ঢাকার তখন তথা তথ্য তদন্ত তাঁর তাকে তারপর তালিকা তাহলে তাহার তিন তুলে তৃতীয় তেমন
    তেল তৈরি তো তোমাকে তোমার ত্যাগ থাকবে থাকা থাকে থাকলে থানা দক্ষ দক্ষিণ দপ্তর দর দরকার দরিদ্র দল দশ দাখিল দাবি দাম
    দায়িত্ব দিকে দিতে দিনের দিবস দীর্ঘ দুই দুটি দুধ দুপুর দুর্যোগ দুঃখ দূর দৃষ্টি দেওয়া দেখা দেখে দেন দেয় দেশ দেশে দেশের
    দৈনিক দোকান দ্বারা দ্বিতীয় দ্রুত ধন্যবাদ ধরনের ধরা ধরে ধর্ম ধান ধারণা ধারা নগর নতুন নদী নদীর নভেম্বর নম্বর নয় নষ্ট
    নাগরিক নানা নামে নারী নিকট নিচে নিজ নিজের নিতে নিবেদন নিম্ন নিয়ন্ত্রণ নিয়ম নিয়মিত নিয়োগ নিরাপত্তা নির্দিষ্ট নির্দেশ
    নির্ধারণ নির্বাচন নির্বাহী নির্মাণ নিশ্চিত নীতি নেওয়া নেতা নৌকা পক্ষ পক্ষে পড়া পড়ে পণ্য পত্র পথ পদ পদবী পদ্ধতি পদ্মা
    পরবর্তী পরামর্শ পরিকল্পনা পরিচয় পরিচালক পরিচালনা পরিদর্শন পরিবর্তন পরিবার পরিবারের পরিবেশ পরিমাণ পরিষদ পরীক্ষা পর্যন্ত
    পর্যায়ে পশ্চিম পাওয়া পাঁচ পাখি পাঠ পাতা পানি পায় পারবে পারি পারেন পালন পাশে পিতা পিতার পুত্র পুরুষ পুলিশ পূরণ পূর্ণ পূর্ব
    পূর্বে পৃথিবী পৃষ্ঠা পেশা পেতে পৌরসভা প্রকল্প প্রকার প্রকাশ প্রকৃতি প্রক্রিয়া প্রচার প্রণয়ন প্রতিটি প্রতিদিন প্রতিনিধি
    প্রতিবেদন প্রতিষ্ঠান প্রত্যেক প্রথম প্রদান প্রধান প্রভাব প্রমাণ প্রযুক্তি প্রযোজ্য প্রয়োগ প্রয়োজন প্রয়োজনীয় প্রশাসন প্রশিক্ষণ
    প্রশ্ন প্রস্তাব প্রস্তুত প্রাথমিক প্রাপ্ত প্রায় প্রার্থী প্রিয় প্রেরণ ফরম ফল ফলাফল ফলে ফসল ফি ফিরে ফুল ফেব্রুয়ারি ফোন বই
    বক্তব্য বছরের বড় বন বন্ধ বন্ধু বন্যা বয়স বরং বরাদ্দ বরাবর বরিশাল বর্ণনা বর্তমান বলা বলুন বলেন বসে বহু বাংলাদেশের বাংলার
    বাইরে বাজার বাজেট বাড়ি বাড়িতে বাণিজ্য বাদ বাবা বাম বার বার্ষিক বাস বাস্তবায়ন বিকাল বিকাশ বিক্রি বিচার বিজ্ঞপ্তি বিজ্ঞান
    বিতরণ বিদেশ বিদ্যালয় বিদ্যুৎ বিধি বিনীত বিবরণ বিবেচনা বিভাগ বিভিন্ন বিরুদ্ধে বিল বিশেষ বিশ্ব বিশ্ববিদ্যালয় বিশ্বাস বিষয়
    বিষয়ে বুধবার বৃদ্ধি বৃষ্টি বেগম বেতন বের বেলা বেশ বেশি বেসরকারি বৈঠক বৈশিষ্ট্য বোন বোর্ড ব্যক্তি ব্যবসা ব্যবস্থা ব্যবস্থাপনা
    ব্যবহার ব্যয় ব্যাংক ব্যাখ্যা ভবন ভবিষ্যৎ ভয় ভর্তি ভাই ভাগ ভাড়া ভাত ভাতা ভাবে ভারত ভাল ভালো ভালোবাসা ভাষা ভিতরে
    ভিত্তিতে ভুল ভূমি ভূমিকা ভোট মত মতো মন মনে মন্তব্য মন্ত্রণালয় মন্ত্রী মসজিদ মহিলা মহোদয় মা মাছ মাঝে মাটি মাঠ মাতা
    মাত্র মাথা মাধ্যমিক মান মানব মানুষ মানুষের মামলা মার্চ মালিক মাস মাসে মিটার মিনিট মিয়া মুক্ত মুক্তিযুদ্ধ মুখ মূল মূল্য
    মূল্যায়ন মৃত্যু মে মেয়াদ মেয়ে মোবাইল মোহাম্মদ যখন যত যথা যথেষ্ট যন্ত্র যাওয়া যাচ্ছে যাতে যান যাবে যারা যুক্ত যুদ্ধ
    যেখানে যেতে যেন যেমন যোগ যোগাযোগ যোগ্যতা রং রংপুর রক্ত রক্ষা রচনা রবিবার রয়েছে রহমান রাখা রাখতে রাজধানী রাজনৈতিক
    রাজশাহী রাজা রাত রাতে রায় রাষ্ট্র রাস্তা রিপোর্ট রূপ রেখে রোগ রোগী রোড লক্ষ লক্ষ্য লাখ লাগে লাভ লাল লিখিত লিখুন লিমিটেড
    লেখক লেখা লোক শক্তি শতকরা শতাংশ শনিবার শব্দ শরীর শর্ত শহর শাখা শান্তি শিক্ষক শিক্ষা শিক্ষার্থী শিল্প শিশু শিশুর শুক্রবার
    শুধু শুরু শেখ শেষ শ্রমিক শ্রেণি শ্রেণী সংক্রান্ত সংখ্যা সংগঠন সংগ্রহ সংবাদ সংযুক্ত সংরক্ষণ সংশ্লিষ্ট সংসদ সংস্কৃতি সংস্থা
    সকাল সচিব সচেতন সঠিক সড়ক সত্য সদর সদস্য সন সন্তান সন্ধ্যা সপ্তাহ সফল সবচেয়ে সবাই সবার সভা সভাপতি সময়ে সমস্ত সমস্যা
    সমাজ সমাধান সমান সমিতি সমূহ সম্পদ সম্পন্ন সম্পর্কে সম্পাদক সম্পূর্ণ সম্ভব সম্মান সরকারি সরকারের সরবরাহ সরাসরি সর্বোচ্চ
    সহ সহকারী সহজ সহযোগিতা সহায়তা সাত সাধারণ সামনে সামাজিক সারা সাল সালে সালের সাহায্য সাহিত্য সিদ্ধান্ত সিলেট সীমা সুতরাং
    সুন্দর সুবিধা সুযোগ সূত্র সূর্য সৃষ্টি সেই সেখানে সেটা সেপ্টেম্বর সেবা সোনার সোমবার স্কুল স্তর স্ত্রী স্থান স্থানীয় স্থাপন
    স্থায়ী স্পষ্ট স্বপ্ন স্বাক্ষর স্বাধীনতা স্বাভাবিক স্বামী স্বাস্থ্য স্মারক হইতে হইবে হওয়া হক হচ্ছে হঠাৎ হন হয়েছিল হাজার হাত
    হাতে হার হাসপাতাল হাসান হিসাব হিসাবে হিসেবে হৃদয় হোক হোসেন বইগুলো শিশুদের লোকটি বিষয়গুলি ছেলেরা ডাঃ লিঃ বিঃ দ্রঃ ইং
    অডিও ভিডিও রেডিও ইন্টারনেট ইমেইল অনলাইন ওয়েবসাইট সফটওয়্যার টেলিফোন টেলিভিশন ফাইল ফটো মেশিন মডেল মেডিকেল সিনেমা
    ক্রিকেট ফুটবল টিকিট ট্রেন স্টেশন হোটেল ইঞ্জিন ইউনিট আইডি এসএসসি এনজিও ডিগ্রি সার্টিফিকেট প্রোগ্রাম সিস্টেম লাইন টিম
    ময়মনসিংহ যশোর বগুড়া ফরিদপুর নোয়াখালী কলকাতা পাকিস্তান চীন জাপান আমেরিকা ইউরোপ এশিয়া বৈশাখ জ্যৈষ্ঠ আষাঢ় ফাল্গুন
    চতুর্থ পঞ্চম ষষ্ঠ সপ্তম অষ্টম নবম দশম বিশ ত্রিশ পঞ্চাশ শত অর্ধেক শূন্য মঙ্গলবার বৃহস্পতিবার শীত গ্রীষ্ম বর্ষা শরৎ বসন্ত
    জবাব জলবায়ু আবহাওয়া বায়ু বাতাস উষ্ণ ঠান্ডা দৃঢ় গাঢ় দমন আহত নিহত বাকি নগদ জরুরি জটিল সরল সবুজ হলুদ নীল সাদা কালো
    চমৎকার মৌলিক যৌথ ভৌগোলিক শৃঙ্খলা গৃহ মৃত তৃণ খুঁজে পৌঁছে দাঁড়িয়ে বাঁচা ঝগড়া মাঝি বুঝতে ঢেউ টাকায় ঘাট ওঠা পাহাড় সাগর
    কমল কবর কলস খনন গজ চরম জগৎ জনক তরল দখল নজর নকল পতন ফসলের বদল ভরসা মহৎ রকম লবণ শপথ সড়কে হজম গহনা সিংহ বংশ মাংস
    যাও খাও দাও নাও এসো বলো দেখো ছিলাম করলাম করেছিল গিয়েছিল দিয়েছে নিয়েছে পেয়েছে বলল যাব খাব দেব নেব হব পড়ব রইল

english:
  frequent: >-
    the of and to a in is it you that he was for on are with as i his they be at one have this from or had
    by not but what some we can out other were all there when up use your how an each she which do their
    if will no yes name has her its any may so my me us our been who did does than then these more also
  other: >-
    able about above access according account across act action activity add address administration after
    again against age ago agree air allow almost along already always am among amount analysis animal
    annual another answer apply application approach april area around article ask assessment august
    author available average away baby back bad balance bangladesh bank base basic because become bed
    before begin behind being believe below best better between big bill bit black block blood blue board
    body book both bottom box boy break bring browser budget bug build bus business buy byte call came
    capacity car card care carry case cash cause cell center central certain chair change chapter check
    child children choice choose city class clean clear click client close code collect college color
    column come command comment committee common community company complete computer condition config
    consider contact content continue control copy cost could council count country course cover create
    culture current customer cut daily data database date day death december decision default degree delete
    department describe design detail development device dhaka difference different digital director
    disease disk district division doctor document don door double down draw drink drive driver during
    early earth east easy eat economic edit education effect eight either electric else email employee end
    energy engine english enough enter environment equal error etc even evening event ever every exam
    example excel except experience explain export eye face fact factor family far farm father february
    fee feel female few field figure file fill final finance find fire first fish five fix floor follow
    following food foot force form format found four free friend front full function fund game gender
    general get girl give given global go good got government grade graph great green ground group grow
    growth guide half hand happen hard head health hear help here high him history hold home hospital hot
    hour house household however human husband idea identify image impact import important include income
    increase index industry information input insert inside institute interest international internet
    interview into issue item january job join journal july june just keep key keyboard kind kitchen know
    knowledge land language large last later law lead learn least leave left legal less let letter level
    library life light like limited line link list little live local lock log long look loss low machine
    made mail main major make male man management manager many map march mark market material max mean
    measure media medical meeting member memory men menu message method middle might min ministry minute
    mix mobile mode model module money month morning most mother mouse move mr mrs much must national
    natural near need network never new news next night nine none nor normal north note nothing notice
    november now number object observe october off office officer often oh ok old once online only open
    operation option order organization output over own page paid paper part party pass password past pay
    payment people per percent performance period person phone physical picture place plan plant play
    please point policy poor population position possible post power practice prepare present press price
    primary print private problem process product production professor program project provide public
    purpose put quality quantity question quick quite range rate rather read ready real reason receive
    record red reference refuse region registration remove report request require research resource
    response result return review right risk river road role room row rule run rural safe said sale same
    sample save saw say school science screen search second section security see select self send
    september serial server service set seven several sex shall share sheet shift short should show side
    sign signature simple since single site six size skill skip small social society software source south
    space special specify staff standard start state statement status step still stop store street string
    strong structure student study sub subject such sum summary supply support sure survey switch system
    tab table take talk target task tax teacher team technology tell ten term test text thank them thing
    think third those though thought three through time title today together told too took tool top total
    town trade training transfer travel treatment true try turn two type under union unit university until
    update upon used user using usually value various version very via video view village visit voice wait
    walk want wash watch water way web week weight well went west where whether while white whole why wide
    wife window windows within without woman women word work worker world would write wrong year yet young
    zero zone java linux google facebook microsoft android wifi email dr mr ms ltd inc co km kg hr vs eg ie
